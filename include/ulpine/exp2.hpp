#pragma once

#include <ulpine/detail/exp_kernel.hpp>
#include <ulpine/generated/exp.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns 2 raised to the power `x`.
///
/// Error:    below 1 ULP for every input; exact for whole numbers.
/// Specials: -inf gives +0, and +inf gives +inf.
[[nodiscard]] ULPINE_API float exp2(float x) noexcept { return detail::power_of_base<detail::Base2>(x); }
[[nodiscard]] ULPINE_API double exp2(double x) noexcept { return detail::power_of_base<detail::Base2>(x); }

ULPINE_END_NAMESPACE
