// The host's floating-point instructions, out of the optimizer's reach.
//
// -ffast-math sees through pragmas, attributes and `__builtin_assoc_barrier`, but not through asm.
#pragma once

#include <ulpine/detail/platform/flush_mode.hpp>

#ifndef __CUDA_ARCH__
#define ULPINE_TEXT(name) #name
#define ULPINE_C_SYMBOL(prefix, name) ULPINE_TEXT(prefix) name

#if defined(__x86_64__)
#define ULPINE_REAL_REGISTER "x"
#elif defined(__aarch64__)
#define ULPINE_REAL_REGISTER "w"
#else
#error "ulpine's host code needs an x86-64 or AArch64 processor"
#endif

ULPINE_BEGIN_NAMESPACE
namespace detail {

/// Returns `x`, but the compiler no longer knows what it is or where it came from.
template <class T>
ULPINE_INLINE T opaque(T x) {
  asm("" : "+" ULPINE_REAL_REGISTER(x));
  return x;
}

/// Like `opaque`, and it also keeps its place among changes of the floating-point mode.
template <class T>
ULPINE_INLINE T pinned(T x) {
  asm volatile("" : "+" ULPINE_REAL_REGISTER(x));
  return x;
}

extern "C" {
float ulpine_libm_fmaf(float, float, float) noexcept
    asm(ULPINE_C_SYMBOL(__USER_LABEL_PREFIX__, "fmaf"));
double ulpine_libm_fma(double, double, double) noexcept
    asm(ULPINE_C_SYMBOL(__USER_LABEL_PREFIX__, "fma"));
}

// Without an FMA instruction, clang's -ffast-math splits any call of fma that it can recognize.
template <class T>
__attribute__((noinline, cold)) T libm_fma(T a, T b, T c) {
  T (*function)(T, T, T) = nullptr;
  if constexpr (is_float<T>) {
    function = ulpine_libm_fmaf;
  } else {
    function = ulpine_libm_fma;
  }
  asm("" : "+r"(function));
  // The C library's emulation passes through subnormals on its way to a normal result.
  const u32 suspended = suspend_flushing();
  const T result = pinned(function(pinned(a), b, c));
  resume_flushing(suspended);
  return result;
}

#if defined(__x86_64__)
// Each template is given in both dialects, for -masm=intel.
#ifdef __AVX__
#define ULPINE_X86(instruction, r, a, b) \
  asm("v" instruction " {%2, %1, %0|%0, %1, %2}" : "=x"(r) : "x"(a), "x"(b))
#else
#define ULPINE_X86(instruction, r, a, b) \
  asm(instruction " {%2, %0|%0, %2}" : "=x"(r) : "0"(a), "x"(b))
#endif

#define ULPINE_X86_FMA(suffix, a, b, c) \
  "vfmadd213" suffix " {%2, %1, %0|%0, %1, %2}" : "+x"(a) : "x"(b), "x"(c)
#if defined(ULPINE_SOFTWARE_FMA)
#define ULPINE_HOST_FMA(suffix, a, b, c) (a) = libm_fma(a, b, c)
#elif defined(__FMA__)
#define ULPINE_HOST_FMA(suffix, a, b, c) asm(ULPINE_X86_FMA(suffix, a, b, c))
#else
// Volatile, so that it is not moved ahead of the test.
#define ULPINE_HOST_FMA(suffix, a, b, c)              \
  if (ULPINE_LIKELY(__builtin_cpu_supports("fma"))) { \
    asm volatile(ULPINE_X86_FMA(suffix, a, b, c));    \
  } else {                                            \
    (a) = libm_fma(a, b, c);                          \
  }
#endif
#define ULPINE_HOST_BINARY(name, suffix, a, b) ULPINE_X86(name suffix, a, a, b)
#define ULPINE_HOST_SQRT(suffix, a) ULPINE_X86("sqrt" suffix, a, a, a)
#define ULPINE_FLOAT_SUFFIX "ss"
#define ULPINE_DOUBLE_SUFFIX "sd"

#else
#define ULPINE_HOST_BINARY(name, size, a, b) \
  asm("f" name " %" size "0, %" size "1, %" size "2" : "=w"(a) : "w"(a), "w"(b))
#define ULPINE_HOST_SQRT(size, a) asm("fsqrt %" size "0, %" size "1" : "=w"(a) : "w"(a))
#define ULPINE_HOST_FMA(size, a, b, c) \
  asm("fmadd %" size "0, %" size "1, %" size "2, %" size "3" : "=w"(a) : "w"(a), "w"(b), "w"(c))
#define ULPINE_FLOAT_SUFFIX "s"
#define ULPINE_DOUBLE_SUFFIX "d"
#endif

#define ULPINE_HOST_OPERATION(T, suffix, function, name) \
  ULPINE_INLINE T function(T a, T b) {                   \
    ULPINE_HOST_BINARY(name, suffix, a, b);              \
    return a;                                            \
  }
#define ULPINE_HOST_ARITHMETIC(T, suffix)         \
  ULPINE_HOST_OPERATION(T, suffix, add, "add")    \
  ULPINE_HOST_OPERATION(T, suffix, sub, "sub")    \
  ULPINE_HOST_OPERATION(T, suffix, mul, "mul")    \
  ULPINE_HOST_OPERATION(T, suffix, divide, "div") \
  ULPINE_INLINE T square_root(T a) {              \
    ULPINE_HOST_SQRT(suffix, a);                  \
    return a;                                     \
  }                                               \
  ULPINE_INLINE T fma(T a, T b, T c) {            \
    ULPINE_HOST_FMA(suffix, a, b, c);             \
    return a;                                     \
  }

ULPINE_HOST_ARITHMETIC(float, ULPINE_FLOAT_SUFFIX)
ULPINE_HOST_ARITHMETIC(double, ULPINE_DOUBLE_SUFFIX)

}  // namespace detail
ULPINE_END_NAMESPACE

#undef ULPINE_HOST_ARITHMETIC
#undef ULPINE_HOST_OPERATION
#undef ULPINE_DOUBLE_SUFFIX
#undef ULPINE_FLOAT_SUFFIX
#undef ULPINE_HOST_FMA
#undef ULPINE_HOST_SQRT
#undef ULPINE_HOST_BINARY
#undef ULPINE_X86_FMA
#undef ULPINE_X86
#undef ULPINE_REAL_REGISTER
#undef ULPINE_C_SYMBOL
#undef ULPINE_TEXT
#endif
