#pragma once

#include <ulpine/detail/arctangent.hpp>
#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/scale.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

/// Any pair of magnitudes in this range suits `angle_of`.
template <class T>
ULPINE_INLINE bool is_middling(T x) {
  return no_larger(by_type<T>(0x1p-40F, 0x1p-400), x) && smaller(x, by_type<T>(0x1p40F, 0x1p400));
}

/// Zeros and infinities count as far beyond every other number.
template <class T>
ULPINE_INLINE Normalized<T> normalize_any(T x) {
  if (is_zero(x)) return {T{1}, -4 * bias<T>};
  if (!is_finite(x)) return {T{1}, 4 * bias<T>};
  return normalize(abs(x));
}

/// Brings the exponents close to each other. Beyond the limit, a small angle is in proportion to
/// the ratio, and no other depends on it.
template <class T>
ULPINE_INLINE T unusual_atan2(T y, T x) {
  if (is_nan(x) || is_nan(y)) return canonical_nan<T>();
  constexpr int limit = is_float<T> ? 32 : 64;
  const Normalized<T> along = normalize_any(x);
  const Normalized<T> across = normalize_any(y);
  const int gap = is_zero(y) ? -4 * bias<T> : across.exponent - along.exponent;
  const int near_gap = gap < -limit ? -limit : gap > limit ? limit : gap;
  const T near_y = mul(across.significand, power_of_two<T>(near_gap));
  const T angle = angle_of(along.significand, near_y, has_sign_bit(x));
  return copy_sign(gap < -limit && !has_sign_bit(x) ? scale(angle, gap + limit) : angle, y);
}

template <class T>
ULPINE_INLINE T angle_of_point(T y, T x) {
  const Attempt<T> usual{copy_sign(angle_of(abs(x), abs(y), has_sign_bit(x)), y),
                         is_middling(x) && is_middling(y)};
  return or_else<unusual_atan2<T>>(usual, y, x);
}

}  // namespace detail

/// Returns the angle in [-pi, pi] from the positive x axis to the point (x, y).
///
/// Error:    below 1 ULP for every input.
/// Specials: the result has the sign of `y`. With a zero `y` it is 0 or pi, by the sign of `x`, and
///           with two infinities pi/4 or 3pi/4.
[[nodiscard]] ULPINE_API float atan2(float y, float x) noexcept { return detail::angle_of_point(y, x); }
[[nodiscard]] ULPINE_API double atan2(double y, double x) noexcept { return detail::angle_of_point(y, x); }

ULPINE_REFUSE_MIXED(atan2)

ULPINE_END_NAMESPACE
