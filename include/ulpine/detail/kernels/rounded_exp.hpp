// cr::exp and cr::exp2: the double kernel of exp.hpp with a shorter polynomial, and then the full
// one if arithmetic/rounding.hpp finds the result too near a midpoint.
#pragma once

#include <ulpine/detail/arithmetic/rounding.hpp>
#include <ulpine/detail/kernels/exp.hpp>
#include <ulpine/generated/rounded.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

template <template <class> class Base>
ULPINE_INLINE float closely_rounded_power(float x) {
  if (is_nan(x)) return canonical_nan<float>();
  const Exponential<double> e =
      exponential<Base>(widen(clamp_magnitude(x, Base<float>::saturation)));
  const double power = leading_power(e);
  return to_nearest_float({power, mul(power, e.excess)});
}

template <template <class> class Base, template <class> class RoughBase>
ULPINE_INLINE float rounded_power(float x) {
  const double rough = normal_value(exponential<RoughBase>(widen(x)));
  return or_else<closely_rounded_power<Base>>(
      attempt_rounding(rough, smaller(x, Base<float>::normal_below)), x);
}

}  // namespace detail
ULPINE_END_NAMESPACE
