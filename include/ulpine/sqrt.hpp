#pragma once

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/paths.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

template <class T>
ULPINE_INLINE T canonical_root(T x) {
  return canonical(square_root(x));
}

}  // namespace detail

/// Returns the square root of `x`.
///
/// Error:    correctly rounded.
/// Specials: a zero keeps its sign, +inf gives +inf, and x < 0 gives NaN.
[[nodiscard]] ULPINE_API float sqrt(float x) noexcept {
  return detail::guarded<detail::canonical_root<float>>(detail::is_sizeable(x), x);
}
[[nodiscard]] ULPINE_API double sqrt(double x) noexcept {
  return detail::guarded<detail::canonical_root<double>>(detail::is_sizeable(x), x);
}
ULPINE_FOR_STRICT(sqrt)

ULPINE_END_NAMESPACE
