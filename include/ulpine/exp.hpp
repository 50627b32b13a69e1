#pragma once

#include <ulpine/detail/exp_kernel.hpp>
#include <ulpine/generated/exp.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns e raised to the power `x`.
///
/// Error:    below 1 ULP for every input.
/// Specials: -inf gives +0, and +inf gives +inf.
[[nodiscard]] ULPINE_API float exp(float x) noexcept { return detail::power_of_base<detail::BaseE>(x); }
[[nodiscard]] ULPINE_API double exp(double x) noexcept { return detail::power_of_base<detail::BaseE>(x); }

ULPINE_END_NAMESPACE
