#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/arguments.hpp>
#include <ulpine/detail/kernels/exp_less_one.hpp>
#include <ulpine/exp.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

template <class T>
ULPINE_INLINE T power_of_base_e(T x) {
  return exp(x);
}

template <class T>
ULPINE_INLINE T exp_minus_one(T x) {
  if (ULPINE_UNLIKELY(!smaller(x, BaseE<T>::normal_below))) {
    return less(x, T{0}) ? T{-1} : rarely<power_of_base_e<T>>(x);
  }
  const PowerLessOne<T> e = exp_less_one(x);
  const bool lacks_one = !smaller(e.power, T(2ULL << precision<T>));
  const T low = add(e.value.low, from_top<T>(lacks_one ? literal_top(T{-1}) : 0));
  return copy_sign(add(e.value.high, low), x);
}

}  // namespace detail

/// Returns e^x - 1, without the cancellation that `exp(x) - 1` suffers near zero.
///
/// Error:    below 1 ULP for every input.
/// Specials: a zero keeps its sign, -inf gives -1, and +inf gives +inf.
[[nodiscard]] ULPINE_API float expm1(float x) noexcept {
  return detail::guarded<detail::exp_minus_one<float>>(detail::is_sizeable(x), x);
}
[[nodiscard]] ULPINE_API double expm1(double x) noexcept {
  return detail::guarded<detail::exp_minus_one<double>>(detail::is_sizeable(x), x);
}
ULPINE_OTHER_FORMS(expm1)

ULPINE_END_NAMESPACE

#include <ulpine/detail/restore_macros.hpp>
