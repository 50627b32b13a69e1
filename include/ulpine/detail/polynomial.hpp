#pragma once

#include <ulpine/detail/primitives.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

/// Returns c[first] + x * (c[first + 1] + x * ...), by Horner's rule.
template <int first = 0, class V, class Coefficient, int size>
ULPINE_INLINE V horner(V x, const Coefficient (&c)[size]) {
  if constexpr (first == size - 1) {
    return V(c[first]);
  } else {
    return fma(horner<first + 1>(x, c), x, V(c[first]));
  }
}

}  // namespace detail
ULPINE_END_NAMESPACE
