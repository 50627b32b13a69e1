#pragma once

#if !defined(__GNUC__) && !defined(__CUDACC_RTC__)
#error "ulpine needs g++, clang++ or NVRTC, or nvcc with one of the first two as its host compiler"
#endif

// ULPINE_API marks a public function, and ULPINE_INLINE a step of one.
#if defined(__CUDACC__)
#define ULPINE_API __host__ __device__ __forceinline__
#define ULPINE_INLINE ULPINE_API
#elif defined(__OPTIMIZE__)
#define ULPINE_API inline
#define ULPINE_INLINE inline __attribute__((always_inline))
#else
#define ULPINE_API inline
#define ULPINE_INLINE inline
#endif

// A public type's name leaves out the instruction set, so its functions must never be emitted.
#if defined(__CUDACC__)
#define ULPINE_MEMBER ULPINE_API
#else
#define ULPINE_MEMBER inline __attribute__((always_inline))
#endif

#define ULPINE_LIKELY(condition) __builtin_expect(static_cast<bool>(condition), 1)
#define ULPINE_UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), 0)

// The linker keeps one copy of an inline function. Each instruction set has its own names, so that
// it can't hand FMA code to a caller that must run without.
#if defined(ULPINE_SOFTWARE_FMA)
#define ULPINE_ISA software_fma
#elif defined(__FMA__)
#define ULPINE_ISA with_fma
#elif defined(__AVX__)
#define ULPINE_ISA with_avx
#else
#define ULPINE_ISA baseline
#endif

#define ULPINE_BEGIN_NAMESPACE \
  namespace ulpine {           \
  inline namespace v1 {        \
  inline namespace ULPINE_ISA {
#define ULPINE_END_NAMESPACE \
  }                          \
  }                          \
  }

// Public types cross between such objects, so their names leave the instruction set out.
#define ULPINE_BEGIN_TYPES \
  namespace ulpine {       \
  inline namespace v1 {
#define ULPINE_END_TYPES \
  }                      \
  }
