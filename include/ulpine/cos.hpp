#pragma once

#include <ulpine/detail/sine_kernel.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns the cosine of `x` radians.
///
/// Error:    below 1 ULP for every input, however large.
/// Specials: either zero gives 1, and an infinity gives NaN.
[[nodiscard]] ULPINE_API float cos(float x) noexcept { return detail::sine<1>(x); }
[[nodiscard]] ULPINE_API double cos(double x) noexcept { return detail::sine<1>(x); }

ULPINE_END_NAMESPACE
