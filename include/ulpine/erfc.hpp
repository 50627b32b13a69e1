#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/kernels/erfc.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns 1 - erf(x), without the cancellation for large `x`.
///
/// Error:    below 1 ULP: checked for every float, and tested for double.
/// Specials: -inf gives 2, and +inf gives +0.
[[nodiscard]] ULPINE_API float erfc(float x) noexcept {
  return detail::guarded<detail::complementary_error<float>>(detail::is_far_from_underflow(x), x);
}
[[nodiscard]] ULPINE_API double erfc(double x) noexcept {
  return detail::guarded<detail::complementary_error<double>>(detail::is_far_from_underflow(x), x);
}
ULPINE_OTHER_FORMS(erfc)

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
