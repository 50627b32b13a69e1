// x^y as e^(y * log(x)), where the product is never rounded as a whole.
#pragma once

#include <ulpine/detail/exp_kernel.hpp>
#include <ulpine/detail/log_kernel.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

template <class V>
ULPINE_INLINE Attempt<V> attempt_pow(V x, V y) {
  const LogRow<V> row = log_row(x, 0);
  const DoubleWord<V> log_x = extended_log(x, row);
  const V estimate = mul(y, rounded(log_x));
  const Steps<V> near = steps_near(estimate);
  const V sum = fma(y, log_x.low, fma(y, log_x.high, near.rest));
  // Testing k is one instruction less, but for a float it would keep one more register in use.
  const Mask<V> is_usual_base =
      is_float<V> ? is_within(x, Real<V>{0x1p-125}, Real<V>{0x1p125}) : is_usual_exponent(row.k);
  return {normal_value(exponential_after(near, sum)),
          both(is_usual_base, smaller(estimate, by_type<V>(87, 708)))};
}

/// |x|^(y + y_low) for any `x` and `y` but NaNs and a zero `y`. `y_low` is an integer.
template <class T>
ULPINE_INLINE T magnitude_power(T x, T y, u32 y_low) {
  if (equal(abs(x), T{1})) return T{1};
  if (is_zero(x)) return saturated<T>(~top(y));
  if (!is_finite(x)) return saturated<T>(top(y));
  const Normalized<T> parts = normalize(abs(x));
  const DoubleWord<T> log_x = extended_log<Path::rare>(
      parts.significand, log_row(parts.significand, shifted_exponent(parts)));
  const T estimate = mul(y, rounded(log_x));
  if (!smaller(estimate, by_type<T>(105, 747))) return saturated<T>(top(estimate));
  const Steps<T> near = steps_near<Path::rare>(estimate);
  T sum = fma(y, log_x.low, fma(y, log_x.high, near.rest));
  if (y_low != 0) sum = fma(convert(x, y_low), log_x.high, sum);
  return any_value(exponential_after<Path::rare>(near, sum));
}

template <class T>
ULPINE_INLINE T unusual_pow(T x, T y) {
  if (is_zero(y) || equal(x, T{1})) return T{1};
  const Bits<T> parity = units_and_fraction(y);
  const bool is_whole = parity << 1 == 0;
  const bool has_no_root = !is_whole && less(x, T{0}) && is_finite(x);
  if (has_no_root || is_nan(x) || is_nan(y)) return canonical_nan<T>();
  const bool is_negative = is_whole && parity != 0 && less(copy_sign(T{1}, x), T{0});
  const T power = magnitude_power(x, y, 0);
  return is_negative ? neg(power) : power;
}

}  // namespace detail
ULPINE_END_NAMESPACE
