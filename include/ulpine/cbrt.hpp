#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/kernels/cube_root.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns the cube root of `x`.
///
/// Error:    below 1 ULP; exact for cubes.
///           That is checked for every float, and tested for double.
/// Specials: zeros and infinities are their own roots.
[[nodiscard]] ULPINE_API float cbrt(float x) noexcept { return detail::cube_root<false>(x); }
[[nodiscard]] ULPINE_API double cbrt(double x) noexcept { return detail::cube_root<false>(x); }
ULPINE_OTHER_FORMS(cbrt)

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
