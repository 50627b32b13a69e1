#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/kernels/hypot.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns sqrt(x^2 + y^2), without overflow or underflow on the way.
///
/// Error:    below 1 ULP, so exact results are exact.
///           That is tested on samples.
/// Specials: an infinity gives +inf, even with a NaN.
[[nodiscard]] ULPINE_API float hypot(float x, float y) noexcept { return detail::hypotenuse(x, y); }
[[nodiscard]] ULPINE_API double hypot(double x, double y) noexcept {
  return detail::hypotenuse(x, y);
}
ULPINE_FOR_TWO_STRICT(hypot)
ULPINE_FLOAT_NAME_FOR_TWO(hypot)

ULPINE_REFUSE_MIXED(hypot)
ULPINE_REFUSE_INTEGERS(hypot, "(float(m), float(n))", "(double(m), double(n))")

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
