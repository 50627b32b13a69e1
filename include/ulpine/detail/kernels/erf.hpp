// erf, in two ranges that meet at 0.84375:
//
//   erf(x) = x + x * near(x^2)
//   erf |x| = 1 - exp(offset + far(|x| - 0.84375) - x^2)
//
// |x| is capped where the result rounds to 1. The exponential takes x^2 inside an FMA, unrounded.
#pragma once

#include <ulpine/detail/kernels/exp.hpp>
#include <ulpine/generated/erf.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

template <class T>
ULPINE_INLINE T error_function(T x) {
  using C = ErrorFunction<T>;
  if (smaller(x, C::split)) return fma(x, horner(mul(x, x), &C::near), x);
  const T magnitude = capped_magnitude(x, C::saturation);
  const T far = horner(sub(magnitude, C::split), &C::far);
  const T value = sub(T{1}, normal_value(gaussian(magnitude, C::offset, far)));
  return is_nan(x) ? canonical_nan<T>() : copy_sign(value, x);
}

}  // namespace detail
ULPINE_END_NAMESPACE
