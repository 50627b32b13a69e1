#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/kernels/half_turns.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns cos(pi * x), without the rounding of pi * x.
///
/// Error:    below 1 ULP; exact for multiples of 1/2.
///           That is checked for every float, and tested for double.
/// Specials: an odd multiple of 1/2 gives +0, and an infinity gives NaN.
[[nodiscard]] ULPINE_API float cospi(float x) noexcept {
  return detail::guarded<detail::of_half_turns<1, float>>(detail::is_sizeable(x), x);
}
[[nodiscard]] ULPINE_API double cospi(double x) noexcept {
  return detail::guarded<detail::of_half_turns<1, double>>(detail::is_sizeable(x), x);
}
ULPINE_OTHER_FORMS(cospi)

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
