// The core functions over arrays, on the host. They give the bits of the scalar functions, with
// AVX2 or AVX-512 where the processor has it, whatever flags they were built with.
//
// `results` may be the very array of an argument, but must not overlap it in any other way.
#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/cos.hpp>
#include <ulpine/detail/arithmetic/array_loop.hpp>
#include <ulpine/exp.hpp>
#include <ulpine/log.hpp>
#include <ulpine/pow.hpp>
#include <ulpine/sin.hpp>

// `usual_path` is an expression in x and y.
#define ULPINE_ARRAY_FUNCTION(Name, usual_path, scalar_call)             \
  struct Name {                                                          \
    template <class V>                                                   \
    static ULPINE_INLINE Attempt<V> attempt(V x, [[maybe_unused]] V y) { \
      return usual_path;                                                 \
    }                                                                    \
    template <class T>                                                   \
    static T scalar(T x, [[maybe_unused]] T y) {                         \
      return scalar_call;                                                \
    }                                                                    \
  }

ULPINE_BEGIN_NAMESPACE
namespace detail {

ULPINE_ARRAY_FUNCTION(ArrayLog, Natural::attempt(x, 0), log(x));
ULPINE_ARRAY_FUNCTION(ArrayExp, attempt_power_of_base<BaseE>(x), exp(x));
ULPINE_ARRAY_FUNCTION(ArraySin, attempt_shifted_sine<0>(x), sin(x));
ULPINE_ARRAY_FUNCTION(ArrayCos, attempt_shifted_sine<1>(x), cos(x));
ULPINE_ARRAY_FUNCTION(ArrayPow, attempt_pow(x, y), pow(x, y));

}  // namespace detail

/// Sets results[i] to log(x[i]) for each i below `count`.
template <class T>
void log(const T* x, T* results, detail::Size count) noexcept {
  detail::for_each_element<detail::ArrayLog>(x, T{0}, results, count);
}

/// Sets results[i] to exp(x[i]).
template <class T>
void exp(const T* x, T* results, detail::Size count) noexcept {
  detail::for_each_element<detail::ArrayExp>(x, T{0}, results, count);
}

/// Sets results[i] to sin(x[i]).
template <class T>
void sin(const T* x, T* results, detail::Size count) noexcept {
  detail::for_each_element<detail::ArraySin>(x, T{0}, results, count);
}

/// Sets results[i] to cos(x[i]).
template <class T>
void cos(const T* x, T* results, detail::Size count) noexcept {
  detail::for_each_element<detail::ArrayCos>(x, T{0}, results, count);
}

/// Sets results[i] to pow(x[i], y[i]).
template <class T>
void pow(const T* x, const T* y, T* results, detail::Size count) noexcept {
  detail::for_each_element<detail::ArrayPow>(x, y, results, count);
}

/// Sets results[i] to pow(x[i], y).
template <class T>
void pow(const T* x, T y, T* results, detail::Size count) noexcept {
  detail::for_each_element<detail::ArrayPow>(x, y, results, count);
}

ULPINE_END_NAMESPACE

#undef ULPINE_ARRAY_FUNCTION

#include <ulpine/detail/restore_macros.hpp>
