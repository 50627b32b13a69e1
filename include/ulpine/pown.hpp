#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/kernels/pown.hpp>

ULPINE_BEGIN_NAMESPACE

/// Returns `x` raised to the power `n`, which may have any integer type.
///
/// Error:    below 1 ULP, so exact results are exact.
///           That is tested on samples.
/// Specials: n = 0 gives 1, even for a NaN. Zeros and infinities give what `pow` gives.
template <class Integer, class = detail::IfInteger<Integer>>
[[nodiscard]] ULPINE_API float pown(float x, Integer n) noexcept {
  return detail::merged<detail::integer_power<float, decltype(+n)>>(x, +n);
}
template <class Integer, class = detail::IfInteger<Integer>>
[[nodiscard]] ULPINE_API double pown(double x, Integer n) noexcept {
  return detail::merged<detail::integer_power<double, decltype(+n)>>(x, +n);
}
template <class T, class Integer, class = detail::IfInteger<Integer>>
[[nodiscard]] ULPINE_API strict<T> pown(strict<T> x, Integer n) noexcept {
  return pown(static_cast<T>(x), n);
}
ULPINE_REFUSE_INTEGERS(pown, "(2.0f, n)", "(2.0, n)")

/// Returns the bits of `pown(x, n)`, from code without a loop.
template <int n>
[[nodiscard]] ULPINE_API float pown(float x) noexcept {
  return detail::merged<detail::constant_power<n, float>>(x);
}
template <int n>
[[nodiscard]] ULPINE_API double pown(double x) noexcept {
  return detail::merged<detail::constant_power<n, double>>(x);
}
template <int n, class T>
[[nodiscard]] ULPINE_API strict<T> pown(strict<T> x) noexcept {
  return pown<n>(static_cast<T>(x));
}

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
