// Puts ulpine behind `exp`, `expf`, `std::exp` and the rest, in device code. `ulpine flags` prints
// the flags that do this to a whole build, after checking that they work with its compiler.
//
// By hand: include this first, and give nvcc --keep-device-functions or -rdc=true. Without either,
// it has no effect and nothing says so. NVRTC needs no flag.
//
// A replaced function keeps CUDA's error bound. Its bits, and the set that is replaced by default,
// may change between releases. To choose, define for example:
//
//   ULPINE_REPLACE_pow=0        leaves the double `pow` to CUDA
//   ULPINE_REPLACE_tanhf=1      replaces the float `tanh` too
//   ULPINE_REPLACE_DEFAULTS=0   replaces only what is asked for
#pragma once

// nvcc also hands this header to the host's compiler, for C++ and C files, which it leaves alone.
#if defined(__CUDACC__) && !defined(__NVCC__) && !defined(__CUDACC_RTC__)
#error "ulpine's drop-in needs nvcc or NVRTC. With clang, call ulpine::exp and the others by name."
#elif defined(__CUDACC__) && __cplusplus < 201703L
#error "ulpine's drop-in needs C++17. Add -std=c++17 after its flags."
#elif defined(__CUDACC_RTC__)
#include <ulpine/drop_in/renamed.hpp>
#elif defined(__CUDACC__)
// In both passes, so that they agree on the library's symbols.
#define ULPINE_DROP_IN
#include <ulpine/drop_in/overridden.hpp>
#endif
