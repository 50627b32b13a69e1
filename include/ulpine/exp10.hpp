#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/kernels/exp.hpp>
#include <ulpine/generated/exp.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns 10 raised to the power `x`.
///
/// Error:    below 1 ULP; exact where the result is a whole number that fits.
///           That is checked for every float, and tested for double.
/// Specials: -inf gives +0, and +inf gives +inf.
[[nodiscard]] ULPINE_API float exp10(float x) noexcept {
  return detail::power_of_base<detail::Base10>(x);
}
[[nodiscard]] ULPINE_API double exp10(double x) noexcept {
  return detail::power_of_base<detail::Base10>(x);
}
ULPINE_OTHER_FORMS(exp10)

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
