#pragma once

#include <ulpine/detail/sine_kernel.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns the sine of `x` radians.
///
/// Error:    below 1 ULP for every input, however large.
/// Specials: a zero keeps its sign, and an infinity gives NaN.
[[nodiscard]] ULPINE_API float sin(float x) noexcept { return detail::sine<0>(x); }
[[nodiscard]] ULPINE_API double sin(double x) noexcept { return detail::sine<0>(x); }

ULPINE_END_NAMESPACE
