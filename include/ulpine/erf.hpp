#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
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

/// Returns the error function of `x`.
///
/// Error:    below 1 ULP for every input.
/// Specials: a zero keeps its sign, and an infinity gives 1 or -1.
[[nodiscard]] ULPINE_API float erf(float x) noexcept {
  return detail::guarded<detail::error_function<float>>(detail::is_sizeable(x), x);
}
[[nodiscard]] ULPINE_API double erf(double x) noexcept {
  return detail::guarded<detail::error_function<double>>(detail::is_sizeable(x), x);
}
ULPINE_OTHER_FORMS(erf)

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
