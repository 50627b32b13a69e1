#pragma once

#include <ulpine/detail/sine_kernel.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

template <class T>
ULPINE_INLINE SinCos<T> two_nans() {
  return {canonical_nan<T>(), canonical_nan<T>()};
}

template <class T>
ULPINE_INLINE SinCos<T> sine_and_cosine(T x) {
  return of_angle<0, sine_and_cosine_of<Radians<T>, T>, two_nans<T>>(x);
}

}  // namespace detail

/// Returns the bits of `sin(x)` and `cos(x)` for little more than the cost of one:
///
///     const auto [s, c] = ulpine::sincos(x);
[[nodiscard]] ULPINE_API SinCos<float> sincos(float x) noexcept {
  return detail::guarded<detail::sine_and_cosine<float>>(detail::is_sizeable(x), x);
}
[[nodiscard]] ULPINE_API SinCos<double> sincos(double x) noexcept {
  return detail::guarded<detail::sine_and_cosine<double>>(detail::is_sizeable(x), x);
}

ULPINE_END_NAMESPACE
