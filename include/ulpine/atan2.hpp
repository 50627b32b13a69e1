#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/arithmetic/paths.hpp>
#include <ulpine/detail/kernels/atan2.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns the angle in [-pi, pi] from the positive x axis to the point (x, y).
///
/// Error:    below 1 ULP: tested on samples.
/// Specials: the result has the sign of `y`. With a zero `y` it is 0 or pi, by the sign of `x`, and
///           with two infinities pi/4 or 3pi/4.
[[nodiscard]] ULPINE_API float atan2(float y, float x) noexcept {
  return detail::merged<detail::angle_of_point<float>>(y, x);
}
[[nodiscard]] ULPINE_API double atan2(double y, double x) noexcept {
  return detail::merged<detail::angle_of_point<double>>(y, x);
}
ULPINE_FOR_TWO_STRICT(atan2)
ULPINE_FLOAT_NAME_FOR_TWO(atan2)

ULPINE_REFUSE_MIXED(atan2)
ULPINE_REFUSE_INTEGERS(atan2, "(float(m), float(n))", "(double(m), double(n))")

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
