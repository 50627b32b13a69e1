// What the GPU's compiler is told about a call, so that it treats ours as it does CUDA's.
#pragma once

#include <ulpine/detail/platform/format.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

#ifdef __CUDA_ARCH__
/// Static, so that with -rdc ptxas still sees every caller and needs no calling convention.
template <auto function, class... Arguments>
static __device__ __attribute__((noinline, const)) auto call_out_of_line(Arguments... arguments) {
  return function(arguments...);
}

template <auto function, class... Arguments>
ULPINE_INLINE __attribute__((const)) auto call_without_effects(Arguments... arguments) {
  return function(arguments...);
}
#endif

/// Calls `function`, so that calls with equal arguments become one.
///
/// nvcc merges neither inline PTX nor branches. But it inlines in two rounds, and merges calls of
/// `const` functions before the second. The assumption, which leaves no code, hides that the
/// callers are `const` too, so they all go in the first round and their calls meet. One `merged`
/// inside another has no effect.
template <auto function, class... Arguments>
ULPINE_INLINE auto merged(Arguments... arguments) {
#ifdef __CUDA_ARCH__
  __builtin_assume(true);
  return call_without_effects<function>(arguments...);
#else
  return function(arguments...);
#endif
}

}  // namespace detail
ULPINE_END_NAMESPACE
