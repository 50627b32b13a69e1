#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/kernels/tan.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns the tangent of `x` radians.
///
/// Error:    below 1 ULP: checked for every float, and tested for double.
/// Specials: a zero keeps its sign, and an infinity gives NaN.
[[nodiscard]] ULPINE_API float tan(float x) noexcept { return detail::any_tangent(x); }
[[nodiscard]] ULPINE_API double tan(double x) noexcept { return detail::any_tangent(x); }
ULPINE_OTHER_FORMS(tan)

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
