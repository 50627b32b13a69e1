// Strict arithmetic, compensated operations and exact signs, as each build computes them. Numbers
// travel in memory, where no flag or mode can alter them.
#pragma once

#include <cstddef>

namespace probe {

template <class T>
struct Operands {
  T a, b, c, d, e, f;
};

template <class T>
struct Outcome {
  T sum, difference, product, quotient, fused, root, negated, magnitude, least, most;
  T line;         ///< a * b + c * d + e
  T compound;     ///< (((a + b) - c) * d) / e
  T regrouped;    ///< (a + b) - a
  T exponential;  ///< exp(a)
  T comparisons;  ///< Of a with b: one bit each for == != < > <= >=.

  T two_sum[2], two_product[2];
  T sum_of_products, difference_of_products;
  T compensated;  ///< Of all six, added in two halves.
  T linear_sign, orientation;
};

template <class T>
struct Batch {
  const Operands<T>* operands;
  Outcome<T>* outcomes;
  std::size_t count;
  bool keeps_subnormals;  ///< Whether to lift flushing first.
};

#define PROBE_DECLARE(build)                \
  namespace build {                         \
  void operate(const Batch<float>& batch);  \
  void operate(const Batch<double>& batch); \
  }
PROBE_DECLARE(gcc_O0)
PROBE_DECLARE(gcc_fast_math)
PROBE_DECLARE(clang_fast_math)
PROBE_DECLARE(gpu)
#undef PROBE_DECLARE

}  // namespace probe
