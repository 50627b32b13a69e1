#pragma once

#include <ulpine/detail/log_kernel.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns the natural logarithm of `x`.
///
/// Error:    below 1 ULP for every input.
/// Specials: either zero gives -inf, 1 gives +0, +inf gives +inf, and x < 0 gives NaN.
[[nodiscard]] ULPINE_API float log(float x) noexcept { return detail::logarithm<detail::Natural>(x); }
[[nodiscard]] ULPINE_API double log(double x) noexcept { return detail::logarithm<detail::Natural>(x); }

ULPINE_END_NAMESPACE
