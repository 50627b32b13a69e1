#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/kernels/arcsine.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

template <class T>
ULPINE_INLINE T arcsine(T x) {
  if (ULPINE_UNLIKELY(!smaller(x, T{1}))) {
    return equal(abs(x), T{1}) ? copy_sign(T(1.57079632679489661923), x) : canonical_nan<T>();
  }
  const bool is_outer = !smaller(x, T{0.5});
  const DoubleWord<T> inner = inner_arcsine(x, is_outer);
  T angle = rounded(inner);
  if (is_outer) angle = offset_angle(literal_top(T{2}), literal_top(T{-2}), inner);
  return copy_sign(angle, x);
}

}  // namespace detail

/// Returns the angle in [-pi/2, pi/2] whose sine is `x`.
///
/// Error:    below 1 ULP for every input.
/// Specials: a zero keeps its sign, and |x| > 1 gives NaN.
[[nodiscard]] ULPINE_API float asin(float x) noexcept {
  return detail::guarded<detail::arcsine<float>>(detail::is_sizeable(x), x);
}
[[nodiscard]] ULPINE_API double asin(double x) noexcept {
  return detail::guarded<detail::arcsine<double>>(detail::is_sizeable(x), x);
}
ULPINE_OTHER_FORMS(asin)

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
