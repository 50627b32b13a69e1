// The array forms, as each build computes them.
#pragma once

#include <cstddef>
#include <string_view>

namespace probe {

template <class T>
struct ArrayCall {
  std::string_view function;  ///< `pow_by_one` takes its exponent from y[0].
  const T* x;
  const T* y;
  T* results;
  std::size_t count;
};

#define PROBE_DECLARE(build)                 \
  namespace build {                          \
  void apply(const ArrayCall<float>& call);  \
  void apply(const ArrayCall<double>& call); \
  }
PROBE_DECLARE(gcc_O0)
PROBE_DECLARE(gcc_fast_math)
PROBE_DECLARE(clang_fast_math)
#undef PROBE_DECLARE

}  // namespace probe
