#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/kernels/expm1.hpp>
#include <ulpine/exp.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns e^x - 1, without the cancellation that `exp(x) - 1` suffers near zero.
///
/// Error:    below 1 ULP: checked for every float, and tested for double.
/// Specials: a zero keeps its sign, -inf gives -1, and +inf gives +inf.
[[nodiscard]] ULPINE_API float expm1(float x) noexcept {
  return detail::guarded<detail::exp_minus_one<float>>(detail::is_sizeable(x), x);
}
[[nodiscard]] ULPINE_API double expm1(double x) noexcept {
  return detail::guarded<detail::exp_minus_one<double>>(detail::is_sizeable(x), x);
}
ULPINE_OTHER_FORMS(expm1)

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
