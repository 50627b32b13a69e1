// Written by scripts/generate from coefficients/log.sollya.
#pragma once

#include <ulpine/detail/storage.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

template <class T>
struct NaturalLog;

template <>
struct NaturalLog<float> {
  static constexpr u32 start = 1061158913U;
  // The fit is within 2^-27.5.
  float quadratic[9] = {-0x1p-1F, 0x1.5555a4p-2F, -0x1.00004ap-2F, 0x1.99699ep-3F, -0x1.54ed96p-3F, 0x1.28807ap-3F, -0x1.0d98fp-3F, 0x1.acf4aap-4F, -0x1.71e334p-5F};
  float minus_ln2 = -0x1.62e43p-24F;
};

template <class T>
struct BinaryLog;

template <>
struct BinaryLog<float> {
  static constexpr u32 start = 1060439283U;
  // The fit is within 2^-27.6.
  float quadratic[9] = {-0x1.71547p-1F, 0x1.ec7094p-2F, -0x1.715afep-2F, 0x1.277f44p-2F, -0x1.eaa24ap-3F, 0x1.a2c9ep-3F, -0x1.87f7f6p-3F, 0x1.7f27ecp-3F, -0x1.c39ab2p-4F};
  static constexpr bool is_binary = true;
  float high = 0x1.715476p0F;
  float low = 0x1.4ae0cp-26F;
  float two_high = 0x1p-23F;
  float two_low = 0;
};

template <>
struct BinaryLog<double> {
  static constexpr bool is_binary = true;
  double high = 0x1.71547652b82fep0;
  double low = 0x1.777d0ffda0d24p-56;
  double two_high = 0x1p-20;
  double two_low = 0;
};

template <class T>
struct DecimalLog;

template <>
struct DecimalLog<float> {
  static constexpr u32 start = 1060439283U;
  // The fit is within 2^-27.7.
  float quadratic[9] = {-0x1.bcb7aap-3F, 0x1.287a7p-3F, -0x1.bcbf52p-4F, 0x1.63d06cp-4F, -0x1.276a52p-4F, 0x1.f84afap-5F, -0x1.d790ep-5F, 0x1.cd10f8p-5F, -0x1.109806p-5F};
  static constexpr bool is_binary = false;
  float high = 0x1.bcb7b2p-2F;
  float low = -0x1.5b235ep-27F;
  float two_high = 0x1.344p-25F;
  float two_low = 0x1.3509f8p-41F;
};

template <>
struct DecimalLog<double> {
  static constexpr bool is_binary = false;
  double high = 0x1.bcb7b1526e50ep-2;
  double low = 0x1.95355baaafad3p-57;
  double two_high = 0x1.34413509f78p-22;
  double two_low = 0x1.fef311f12b358p-66;
};

}  // namespace detail
ULPINE_END_NAMESPACE
