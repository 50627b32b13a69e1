// e^x - 1 as hi + lo, for expm1 and tanh:
//
//   x = k * log(2) + r,  |r| <= log(2) / 2
//   e^x - 1 = (2^k - 1) + 2^k * (r + r^2/2 + r^3 * p(r))
#pragma once

#include <ulpine/detail/arithmetic/double_word.hpp>
#include <ulpine/detail/arithmetic/polynomial.hpp>
#include <ulpine/generated/expm1.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

template <class T>
struct PowerLessOne {
  DoubleWord<T> value;
  /// The 2^k nearest to e^x. `value` starts from 2^k - 1, so it lacks whichever of the two is too
  /// small to change the other.
  T power;
};

/// Where e^x is normal. The terms can cancel to a third, so r + r^2/2 is kept as hi + lo.
template <class T>
ULPINE_INLINE PowerLessOne<T> exp_less_one(T x) {
  const auto& c = constants<ExpMinusOne<T>>();
  const T shifted = shifted_product(x, c.log2_e);
  const T k = sub(shifted, shifter<T>);
  const T head = fma(k, c.minus_ln2_high, x);
  const T r = fma(k, c.minus_ln2_low, head);

  const DoubleWord<T> lead = ordered_fma(mul(head, T{0.5}), head, head);
  const T lead_low = fma(k, fma(head, c.minus_ln2_low, c.minus_ln2_low), lead.low);
  const T tail = fma(mul(mul(r, r), r), horner(r, &ExpMinusOne<T>::cubic), lead_low);

  const T power = from_top<T>((bottom(shifted) << exponent_shift<T>)+top_of_one<T>);
  const DoubleWord<T> sum = ordered_fma(power, lead.high, sub(power, T{1}));
  return {{sum.high, fma(power, tail, sum.low)}, power};
}

}  // namespace detail
ULPINE_END_NAMESPACE
