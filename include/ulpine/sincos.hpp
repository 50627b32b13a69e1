#pragma once

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/fast.hpp>
#include <ulpine/detail/sine_kernel.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

template <class T>
ULPINE_INLINE SinCos<T> sine_and_cosine(T x) {
  return sine_and_cosine_of<Radians<T>>(reduce_angle<0>(x));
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
template <class T>
[[nodiscard]] ULPINE_API SinCos<strict<T>> sincos(strict<T> x) noexcept {
  const SinCos<T> both = sincos(static_cast<T>(x));
  return {both.sin, both.cos};
}

ULPINE_BEGIN_FAST

/// Domain: |x| <= 2^22.
/// Error:  below 2^-20, absolutely.
[[nodiscard]] ULPINE_API SinCos<float> sincos(float x) noexcept {
  ULPINE_DOMAIN(detail::is_fast_angle(x), "sincos needs |x| <= 2^22");
  return ULPINE_FAST(fast_sincos(x), ulpine::sincos(x));
}
ULPINE_FLOAT_ONLY(sincos)

ULPINE_END_FAST
ULPINE_END_NAMESPACE
