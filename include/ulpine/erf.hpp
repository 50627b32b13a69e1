#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/kernels/erf.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns the error function of `x`.
///
/// Error:    below 1 ULP: checked for every float, and tested for double.
/// Specials: a zero keeps its sign, and an infinity gives 1 or -1.
[[nodiscard]] ULPINE_API float erf(float x) noexcept {
  return detail::guarded<detail::error_function<float>>(detail::is_sizeable(x), x);
}
[[nodiscard]] ULPINE_API double erf(double x) noexcept {
  return detail::guarded<detail::error_function<double>>(detail::is_sizeable(x), x);
}
ULPINE_OTHER_FORMS(erf)

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
