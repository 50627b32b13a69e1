#pragma once

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/pow_kernel.hpp>
#include <ulpine/pown.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns `x` raised to the power `y`.
///
/// Error:    below 1 ULP for every input, so exact results are exact.
/// Specials: y = 0 or x = 1 gives 1, even with a NaN. A finite x < 0 gives NaN unless `y` is whole.
///           The rest follow C's Annex F.
[[nodiscard]] ULPINE_API float pow(float x, float y) noexcept {
  return detail::or_else<detail::unusual_pow<float>>(detail::attempt_pow(x, y), x, y);
}
[[nodiscard]] ULPINE_API double pow(double x, double y) noexcept {
  return detail::or_else<detail::unusual_pow<double>>(detail::attempt_pow(x, y), x, y);
}

/// With an integer exponent this is `pown`. Unlike C++'s `pow`, it never widens a float.
template <class Integer, class = detail::IfInteger<Integer>>
[[nodiscard]] ULPINE_API float pow(float x, Integer n) noexcept {
  return pown(x, n);
}
template <class Integer, class = detail::IfInteger<Integer>>
[[nodiscard]] ULPINE_API double pow(double x, Integer n) noexcept {
  return pown(x, n);
}

ULPINE_REFUSE_MIXED(pow)

ULPINE_END_NAMESPACE
