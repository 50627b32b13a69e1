#pragma once

#include <cfenv>

namespace ulpine::tests {

/// Puts this thread in the mode that linking with -ffast-math would, while it is in scope.
class Flushing {
 public:
  Flushing() {
    std::fegetenv(&before_);
    std::fenv_t flushing = before_;
#ifdef __x86_64__
    flushing.__mxcsr |= 0x8040;
#else
    flushing.__fpcr |= 0x1000000;
#endif
    std::fesetenv(&flushing);
  }
  ~Flushing() { std::fesetenv(&before_); }

  Flushing(const Flushing&) = delete;
  Flushing& operator=(const Flushing&) = delete;

 private:
  std::fenv_t before_{};
};

}  // namespace ulpine::tests
