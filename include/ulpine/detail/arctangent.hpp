#pragma once

#include <ulpine/detail/double_word.hpp>
#include <ulpine/detail/paths.hpp>
#include <ulpine/detail/polynomial.hpp>
#include <ulpine/generated/inverse_trig.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

/// The angle of the point (x, y), with x negated if `is_left`. Both must be zero or more, the
/// larger far from overflow, and their ratio exact or far from underflow.
///
/// The point is turned by a multiple of pi/4 to within atan(1/2) of an axis. That is exact but for
/// one sum, whose error joins that of the division in the low word.
template <class T>
ULPINE_INLINE T angle_of(T x, T y, bool is_left) {
  const auto& c = constants<InverseTrig<T>>();
  const bool is_steep = top(y) > top(x);
  const T larger = select(is_steep, y, x);
  const T lesser = select(is_steep, x, y);
  const bool is_diagonal = top(lesser) + (1U << exponent_shift<T>) > top(larger);

  const T turn = from_top<T>(is_diagonal ? top_of_one<T> : 0);
  const T across = flip_sign(fma(neg(turn), larger, lesser), is_steep != is_left ? sign_mask : 0);
  const DoubleWord<T> along = ordered_fma(turn, lesser, larger);
  const T inverse = normal_reciprocal(along.high);
  const T z = mul(across, inverse);
  const T remainder = fma(neg(z), along.low, fma(neg(z), along.high, across));

  const u32 on_axis = is_steep ? top(T{2}) : is_left ? top(T{4}) : 0;
  const T eighths = from_top<T>(!is_diagonal ? on_axis : is_left ? top(T{3}) : top_of_one<T>);
  const DoubleWord<T> sum = ordered_sum(mul(eighths, c.eighth_high), z);
  const T square = mul(z, z);
  const T slope = fma(neg(square), inverse, inverse);
  const T low = fma(remainder, slope, fma(eighths, c.eighth_low, sum.low));
  return add(sum.high, fma(mul(square, z), horner(square, &InverseTrig<T>::arctangent), low));
}

}  // namespace detail
ULPINE_END_NAMESPACE
