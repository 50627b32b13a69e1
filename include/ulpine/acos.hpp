#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/kernels/arcsine.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

template <class T>
ULPINE_INLINE T arccosine(T x) {
  if (ULPINE_UNLIKELY(!smaller(x, T{1}))) {
    if (!equal(abs(x), T{1})) return canonical_nan<T>();
    return has_sign_bit(x) ? T(3.14159265358979323846) : T{0};
  }
  const bool is_outer = !smaller(x, T{0.5});
  const u32 eighths = !is_outer ? literal_top(T{2}) : has_sign_bit(x) ? literal_top(T{4}) : 0;
  const u32 factor = (is_outer ? literal_top(T{2}) : literal_top(T{-1})) ^ (top(x) & sign_mask);
  return offset_angle(eighths, factor, inner_arcsine(x, is_outer));
}

}  // namespace detail

/// Returns the angle in [0, pi] whose cosine is `x`.
///
/// Error:    below 1 ULP for every input.
/// Specials: 1 gives +0, and |x| > 1 gives NaN.
[[nodiscard]] ULPINE_API float acos(float x) noexcept {
  return detail::guarded<detail::arccosine<float>>(detail::is_sizeable(x), x);
}
[[nodiscard]] ULPINE_API double acos(double x) noexcept {
  return detail::guarded<detail::arccosine<double>>(detail::is_sizeable(x), x);
}
ULPINE_OTHER_FORMS(acos)

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
