// What the public functions accept.
#pragma once

#include <ulpine/detail/format.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

/// Removes an overload unless `Integer` is an integer type of up to 64 bits.
template <class Integer>
using IfInteger = char[sizeof(decltype(Integer{} % 2)) <= 8 ? 1 : -1];

template <class>
constexpr bool never = false;

template <class Deferred>
ULPINE_INLINE void refuse_mixed_precision() {
  static_assert(never<Deferred>,
                "ulpine: this call mixes float and double, which would run float code in FP64. "
                "Give a literal the suffix f, or convert one argument explicitly.");
}

template <class Deferred>
ULPINE_INLINE void refuse_double() {
  static_assert(never<Deferred>,
                "ulpine: the cr:: and fast:: tiers take float only, and would narrow this double. "
                "Call the default tier, or convert the argument explicitly.");
}

}  // namespace detail
ULPINE_END_NAMESPACE

/// Adds the overloads of a two-argument function that explain why mixed arguments don't compile.
#define ULPINE_REFUSE_MIXED(function)           \
  template <class Deferred = void>              \
  ULPINE_API float function(float, double) {    \
    detail::refuse_mixed_precision<Deferred>(); \
    return 0;                                   \
  }                                             \
  template <class Deferred = void>              \
  ULPINE_API float function(double, float) {    \
    detail::refuse_mixed_precision<Deferred>(); \
    return 0;                                   \
  }

/// Keeps a double from being narrowed in silence by a tier that has only float.
#define ULPINE_FLOAT_ONLY(function)              \
  template <class... Others>                     \
  ULPINE_API float function(double, Others...) { \
    detail::refuse_double<void(Others...)>();    \
    return 0;                                    \
  }
