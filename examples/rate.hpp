// The formula that the CuPy, PyTorch and Thrust examples compute on both the GPU and the CPU.
#pragma once

#include <ulpine/ulpine.hpp>

/// A reaction's rate, by Arrhenius' law. It is subnormal near 90 K in float and 12 K in double.
template <class T>
ULPINE_API T rate(T kelvin) {
  // The operators are strict too, because CuPy's -ftz=true would otherwise flush their results.
  using Strict = ulpine::strict<T>;
  const Strict t = kelvin;
  return T(2500 * ulpine::pow(t, Strict(3) / 4) * ulpine::exp(-9000 / t));
}
