// The drop-in under nvcc, which turns `exp` into a call of `__nv_exp` from its own copy of
// libdevice. A definition with external linkage takes that one's place. NVIDIA does not document
// this.
//
// No macro is involved, so a program's own names stay as they are, and calls with constant
// arguments are still folded.
#pragma once

#ifdef __CUDA_ARCH__
#include <ulpine/drop_in/replacements.hpp>

#define ULPINE_OVERRIDING extern "C" __device__ inline __attribute__((used, always_inline))
#define ULPINE_OVERRIDE(name, form)                                                            \
  ULPINE_IF_REPLACED(name, ULPINE_DEFINE_##form(ULPINE_OVERRIDING, __nv_##name, name, double)) \
  ULPINE_IF_REPLACED(name##f, ULPINE_DEFINE_##form(ULPINE_OVERRIDING, __nv_##name##f, name, float))

ULPINE_REPLACEABLE(ULPINE_OVERRIDE)
#endif
