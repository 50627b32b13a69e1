// log1p, on the reductions of log.hpp. The rounded 1 + x only picks k and the row:
//
//   r = x / c + (1 / c - 1),  with c a power of two in float
//
// So the bits of x that 1 + x would lose still reach r.
#pragma once

#include <ulpine/detail/kernels/log.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

ULPINE_INLINE Attempt<float> attempt_log1p(float x) {
  const u32 minus_k = split_float(add(x, 1.0F), NaturalLog<float>::start).minus_k;
  const float scale = from_bits(top_of_one<float> + minus_k);
  // Exact until k is too large for it to matter. Negating a +0 lets x = -0 through.
  const float f = fma(x, scale, neg(sub(1.0F, scale)));
  return attempt_sum(float_log(convert(x, minus_k), f));
}

ULPINE_INLINE Attempt<double> attempt_log1p(double x) {
  const LogRow<double> row = log_row(add(x, 1.0), 0);
  const double r = fma(x, row.inverse, sub(row.inverse, 1.0));
  return {copy_sign(rounded(add_log1p(tabulated_log(row), r)), x), is_usual_exponent(row.k)};
}

/// What is left is x <= -1, or so large that the 1 is lost.
template <class T>
ULPINE_INLINE T unusual_log1p(T x) {
  return unusual_log<Natural>(add(x, T{1}));
}

template <class T>
ULPINE_INLINE T log_of_one_plus(T x) {
  return or_else<unusual_log1p<T>>(attempt_log1p(x), x);
}

}  // namespace detail
ULPINE_END_NAMESPACE
