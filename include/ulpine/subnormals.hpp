// A host thread can be in a mode that flushes subnormals to zero. Linking any part of a program
// with -ffast-math turns it on. The library's functions are immune, but `strict` arithmetic is not.
#pragma once

#include <ulpine/detail/hide_macros.hpp>

#include <ulpine/detail/platform/flush_mode.hpp>

ULPINE_BEGIN_TYPES

/// Whether this thread flushes subnormals. On the GPU it never does.
[[nodiscard]] ULPINE_MEMBER bool flushes_subnormals() noexcept { return detail::is_flushing(); }

/// Turns flushing off in this thread, until it goes out of scope. On the GPU it does nothing.
///
///     const ulpine::keep_subnormals guard;
class [[nodiscard]] keep_subnormals {
 public:
  ULPINE_MEMBER keep_subnormals() noexcept : suspended_(detail::suspend_flushing()) {}
  ULPINE_MEMBER ~keep_subnormals() { detail::resume_flushing(suspended_); }

  keep_subnormals(const keep_subnormals&) = delete;
  keep_subnormals& operator=(const keep_subnormals&) = delete;

 private:
  unsigned suspended_;
};

ULPINE_END_TYPES

#include <ulpine/detail/restore_macros.hpp>
