#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/kernels/arcsine.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns the angle in [0, pi] whose cosine is `x`.
///
/// Error:    below 1 ULP: checked for every float, and tested for double.
/// Specials: 1 gives +0, and |x| > 1 gives NaN.
[[nodiscard]] ULPINE_API float acos(float x) noexcept {
  return detail::guarded<detail::arccosine<float>>(detail::is_sizeable(x), x);
}
[[nodiscard]] ULPINE_API double acos(double x) noexcept {
  return detail::guarded<detail::arccosine<double>>(detail::is_sizeable(x), x);
}
ULPINE_OTHER_FORMS(acos)

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
