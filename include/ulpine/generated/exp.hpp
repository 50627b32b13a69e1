// Written by scripts/generate from coefficients/exp.sollya.
#pragma once

#include <ulpine/detail/storage.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

template <class T>
struct BaseE;

template <>
struct BaseE<float> {
  static constexpr float normal_below = 0x1.5cp6F;
  static constexpr float saturation = 0x1.a4p6F;
  float half_steps_per_unit = 0x1.715476p-1F;
  float steps_per_unit = 0x1.715476p0F;
  float factor = 0x1.0178p0F;
  float factor_offset = -0x1.8234p23F;
  float minus_step = -0x1.60ddeap-1F;
  // The fit is within 2^-28.2.
  float polynomial[6] = {0x1p0F, 0x1.fffffcp-2F, 0x1.555492p-3F, 0x1.5558b4p-5F, 0x1.12399ap-7F, 0x1.6a48ccp-10F};
};

template <>
struct BaseE<double> {
  static constexpr double normal_below = 0x1.62p9;
  static constexpr double saturation = 0x1.758p9;
  double steps_per_unit = 0x1.71547652b82fep6;
  double factor = 0x1.00000b1dp0;
  double factor_offset = -0x1.800010ab8p52;
  double minus_step = -0x1.62e42087a2617p-7;
  // The fit is within 2^-59.3.
  double polynomial[5] = {0x1p0, 0x1.fffffffffdbb4p-2, 0x1.5555555557699p-3, 0x1.555573d2a5652p-5, 0x1.111108eee9b53p-7};
};

template <class T>
struct Base2;

template <>
struct Base2<float> {
  static constexpr float normal_below = 0x1.f4p6F;
  static constexpr float saturation = 0x1.2ep7F;
  float half_steps_per_unit = 0x1p-1F;
  float steps_per_unit = 0x1p0F;
  float factor = 0x1p0F;
  float factor_offset = -0x1.8p23F;
  float minus_step = -0x1p0F;
  // The fit is within 2^-28.3.
  float polynomial[6] = {0x1.62e43p-1F, 0x1.ebfbdcp-3F, 0x1.c6af7ap-5F, 0x1.3b2ddap-7F, 0x1.5f0988p-10F, 0x1.4173c8p-13F};
};

template <>
struct Base2<double> {
  static constexpr double normal_below = 0x1.fe8p9;
  static constexpr double saturation = 0x1.0d4p10;
  double steps_per_unit = 0x1p6;
  double factor = 0x1p0;
  double factor_offset = -0x1.8p52;
  double minus_step = -0x1p-6;
  // The fit is within 2^-59.3.
  double polynomial[5] = {0x1.62e42fefa39efp-1, 0x1.ebfbdff82a2f7p-3, 0x1.c6b08d706c84fp-5, 0x1.3b2ad30e0563ep-7, 0x1.5d876169701f7p-10};
};

template <class T>
struct Base10;

template <>
struct Base10<float> {
  static constexpr float normal_below = 0x1.28p5F;
  static constexpr float saturation = 0x1.7p5F;
  float half_steps_per_unit = 0x1.a934fp0F;
  float steps_per_unit = 0x1.a934fp1F;
  float factor = 0x1.1decp0F;
  float factor_offset = -0x1.ace2p23F;
  float minus_step = -0x1.13fee6p-2F;
  // The fit is within 2^-28.5.
  float polynomial[6] = {0x1.26bb1cp1F, 0x1.53524ap1F, 0x1.046f9cp1F, 0x1.2bdap0F, 0x1.156a46p-1F, 0x1.a63a9cp-3F};
};

template <>
struct Base10<double> {
  static constexpr double normal_below = 0x1.33p8;
  static constexpr double saturation = 0x1.45p8;
  double steps_per_unit = 0x1.a934f0979a371p7;
  double factor = 0x1.00000671p0;
  double factor_offset = -0x1.800009a98p52;
  double minus_step = -0x1.34412d485fcb4p-8;
  // The fit is within 2^-59.2.
  double polynomial[5] = {0x1.26bb1bbb55515p1, 0x1.53524c73cd312p1, 0x1.0470591e19fcap1, 0x1.2bd77b20fcebp0, 0x1.1428a108f897ep-1};
};

}  // namespace detail
ULPINE_END_NAMESPACE
