// The three ways in which each application is built.
#pragma once

#include <cmath>
#include <ulpine/ulpine.hpp>

#define BENCH_FORWARD(library, function)                             \
  template <class... Arguments>                                      \
  static __host__ __device__ auto function(Arguments... arguments) { \
    return library::function(arguments...);                          \
  }
#define BENCH_FORWARD_ALL(library) \
  BENCH_FORWARD(library, log)      \
  BENCH_FORWARD(library, exp)      \
  BENCH_FORWARD(library, pow)      \
  BENCH_FORWARD(library, sqrt)     \
  BENCH_FORWARD(library, erf)      \
  BENCH_FORWARD(library, erfc)

namespace bench {

struct CudaMath {
  template <class T>
  using Real = T;
  BENCH_FORWARD_ALL(std)

  static __host__ __device__ ulpine::SinCos<double> sincos(double x) {
    ulpine::SinCos<double> both{};
    ::sincos(x, &both.sin, &both.cos);
    return both;
  }
};

struct UlpineMath {
  template <class T>
  using Real = T;
  BENCH_FORWARD_ALL(ulpine)
  BENCH_FORWARD(ulpine, sincos)
};

/// ulpine's functions, with strict arithmetic between them.
struct StrictMath : UlpineMath {
  template <class T>
  using Real = ulpine::strict<T>;
};

}  // namespace bench

#undef BENCH_FORWARD_ALL
#undef BENCH_FORWARD
