#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/kernels/log1p.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns log(1 + x), without the rounding of 1 + x.
///
/// Error:    below 1 ULP: checked for every float, and tested for double.
/// Specials: a zero keeps its sign, -1 gives -inf, x < -1 gives NaN, and +inf gives +inf.
[[nodiscard]] ULPINE_API float log1p(float x) noexcept {
  return detail::guarded<detail::log_of_one_plus<float>>(detail::is_sizeable(x), x);
}
[[nodiscard]] ULPINE_API double log1p(double x) noexcept {
  return detail::guarded<detail::log_of_one_plus<double>>(detail::is_sizeable(x), x);
}
ULPINE_OTHER_FORMS(log1p)

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
