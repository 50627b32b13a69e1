#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/arithmetic/paths.hpp>
#include <ulpine/detail/kernels/atan.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns the angle in [-pi/2, pi/2] whose tangent is `x`.
///
/// Error:    below 1 ULP: checked for every float, and tested for double.
/// Specials: a zero keeps its sign, and an infinity gives pi/2 or -pi/2.
[[nodiscard]] ULPINE_API float atan(float x) noexcept {
  return detail::guarded<detail::arctangent<float>>(detail::is_sizeable(x), x);
}
[[nodiscard]] ULPINE_API double atan(double x) noexcept {
  return detail::guarded<detail::arctangent<double>>(detail::is_sizeable(x), x);
}
ULPINE_OTHER_FORMS(atan)

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
