#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/kernels/log.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns the base-10 logarithm of `x`.
///
/// Error:    below 1 ULP; exact for powers of ten.
///           That is checked for every float, and tested for double.
/// Specials: either zero gives -inf, 1 gives +0, +inf gives +inf, and x < 0 gives NaN.
[[nodiscard]] ULPINE_API float log10(float x) noexcept {
  return detail::logarithm<detail::Rebased<detail::DecimalLog>>(x);
}
[[nodiscard]] ULPINE_API double log10(double x) noexcept {
  return detail::logarithm<detail::Rebased<detail::DecimalLog>>(x);
}
ULPINE_OTHER_FORMS(log10)

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
