#pragma once

#include <ulpine/detail/log_kernel.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns the base-2 logarithm of `x`.
///
/// Error:    below 1 ULP for every input; exact for powers of two.
/// Specials: either zero gives -inf, 1 gives +0, +inf gives +inf, and x < 0 gives NaN.
[[nodiscard]] ULPINE_API float log2(float x) noexcept { return detail::logarithm<detail::Rebased<detail::BinaryLog>>(x); }
[[nodiscard]] ULPINE_API double log2(double x) noexcept { return detail::logarithm<detail::Rebased<detail::BinaryLog>>(x); }

ULPINE_END_NAMESPACE
