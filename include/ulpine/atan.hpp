#pragma once

#include <ulpine/detail/arctangent.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

template <class T>
ULPINE_INLINE T arctangent(T x) {
  if (ULPINE_LIKELY(smaller(x, T{0x1p60}))) return copy_sign(angle_of(T{1}, abs(x), false), x);
  return is_nan(x) ? canonical_nan<T>() : copy_sign(T(1.57079632679489661923), x);
}

}  // namespace detail

/// Returns the angle in [-pi/2, pi/2] whose tangent is `x`.
///
/// Error:    below 1 ULP for every input.
/// Specials: a zero keeps its sign, and an infinity gives pi/2 or -pi/2.
[[nodiscard]] ULPINE_API float atan(float x) noexcept { return detail::guarded<detail::arctangent<float>>(detail::is_sizeable(x), x); }
[[nodiscard]] ULPINE_API double atan(double x) noexcept { return detail::guarded<detail::arctangent<double>>(detail::is_sizeable(x), x); }

ULPINE_END_NAMESPACE
