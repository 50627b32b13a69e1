#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/kernels/arcsine.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns the angle in [-pi/2, pi/2] whose sine is `x`.
///
/// Error:    below 1 ULP: checked for every float, and tested for double.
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
