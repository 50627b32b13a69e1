// The host's switch for flushing subnormals to zero, which linking with -ffast-math turns on for
// the whole process. The GPU has none: there it is a property of each instruction.
#pragma once

#include <ulpine/detail/platform/format.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

/// Turns on the flush bits that are set in `wanted`, turns off the others if `clear`, and returns
/// those that were on before.
ULPINE_INLINE u32 update_flush_bits([[maybe_unused]] u32 wanted, [[maybe_unused]] bool clear) {
#if defined(__CUDA_ARCH__)
  return 0;
#else
#if defined(__x86_64__)
  constexpr u32 flush_bits = 0x8040;  // MXCSR.FTZ and MXCSR.DAZ
  u32 mode = 0;
  asm volatile("stmxcsr %0" : "=m"(mode));
#else
  constexpr u64 flush_bits = 0x1000001;  // FPCR.FZ and FPCR.FIZ
  u64 mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
#endif
  const auto updated = (clear ? mode & ~flush_bits : mode) | wanted;
  if (updated != mode) {
#if defined(__x86_64__)
    asm volatile("ldmxcsr %0" : : "m"(updated) : "memory");
#else
    asm volatile("msr fpcr, %0" : : "r"(updated) : "memory");
#endif
  }
  return static_cast<u32>(mode & flush_bits);
#endif
}

ULPINE_INLINE bool is_flushing() { return update_flush_bits(0, false) != 0; }

/// Returns what `resume_flushing` needs.
ULPINE_INLINE u32 suspend_flushing() { return update_flush_bits(0, true); }

ULPINE_INLINE void resume_flushing(u32 suspended) {
  if (suspended != 0) update_flush_bits(suspended, false);
}

}  // namespace detail
ULPINE_END_NAMESPACE
