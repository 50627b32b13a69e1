#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/kernels/cube_root.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns 1 / cbrt(x).
///
/// Error:    below 1 ULP: checked for every float, and tested for double.
/// Specials: a zero gives an infinity of its sign, and an infinity a zero.
[[nodiscard]] ULPINE_API float rcbrt(float x) noexcept { return detail::cube_root<true>(x); }
[[nodiscard]] ULPINE_API double rcbrt(double x) noexcept { return detail::cube_root<true>(x); }
ULPINE_OTHER_FORMS(rcbrt)

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
