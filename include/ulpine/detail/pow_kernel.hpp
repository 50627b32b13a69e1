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
  return {normal_value(exponential_after(near, sum)),
          both(is_usual_exponent(row.k), smaller(estimate, by_type<V>(87, 708)))};
}

/// |x|^(y + y_low) for any `x` and `y` but NaNs and a zero `y`.
template <class T>
ULPINE_INLINE T magnitude_power(T x, T y, T y_low) {
  const T base = abs(x);
  if (equal(base, T{1})) return base;
  if (!is_zero(base) && is_finite(base)) {
    const Normalized<T> parts = normalize(base);
    const DoubleWord<T> log_x =
        extended_log(parts.significand, log_row(parts.significand, shifted_exponent(parts)));
    const T estimate = mul(y, rounded(log_x));
    if (smaller(estimate, by_type<T>(105, 747))) {
      const Steps<T> near = steps_near(estimate);
      const T sum = fma(y, log_x.low, fma(y, log_x.high, near.rest));
      return any_value(exponential_after(near, fma(y_low, log_x.high, sum)));
    }
  }
  const bool grows = top(base) >= top_of_one<T>;
  return from_top<T>(grows == has_sign_bit(y) ? 0 : top_of_infinity<T>);
}

template <class T>
ULPINE_INLINE T unusual_pow(T x, T y) {
  if (is_zero(y) || equal(x, T{1})) return T{1};
  const Bits<T> parity = units_and_fraction(y);
  const bool is_whole = parity << 1 == 0;
  const bool has_no_root = !is_whole && less(x, T{0}) && is_finite(x);
  if (has_no_root || is_nan(x) || is_nan(y)) return canonical_nan<T>();
  const u32 sign = is_whole && parity != 0 ? top(x) : 0;
  return flip_sign(magnitude_power(x, y, T{0}), sign);
}

}  // namespace detail
ULPINE_END_NAMESPACE
