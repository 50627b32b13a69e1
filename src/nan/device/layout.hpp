// The tables that the rewriter gives each module, and that the examiner reads on the GPU.
#pragma once

#include <cstdint>

namespace ulpine::nan {

enum class Format : std::uint8_t { none, f16, bf16, f32, f64 };

constexpr int width_of(Format format) {
  return format == Format::f64 ? 64 : format == Format::f32 ? 32 : 16;
}

/// The lowest number in `bits`, without its sign.
constexpr std::uint64_t magnitude(std::uint64_t bits, int width) {
  return bits & ~std::uint64_t{0} >> (65 - width);
}

/// Without the sign, a NaN's bits are above these, and a finite number's below.
constexpr std::uint64_t infinity_bits(Format format) {
  return format == Format::f64    ? 0x7ff0'0000'0000'0000
         : format == Format::f32  ? 0x7f80'0000
         : format == Format::bf16 ? 0x7f80
                                  : 0x7c00;
}

/// Where one number of a check lies among the slots that a kernel hands to the examiner.
struct Lane {
  std::uint8_t slot = 0;
  Format format = Format::none;
  std::uint8_t shift = 0;
  bool is_counted = false;  ///< In a result: it is made here, rather than loaded.
};

constexpr int most_inputs = 3;

/// A check's inputs, then its result.
struct alignas(16) Row {
  Lane lanes[most_inputs + 1];
};

struct Counter {
  unsigned long long pending;  ///< Not yet added to the record.
  unsigned long long total;
  std::uint32_t record;  ///< From 1, or 0 if there is none yet.
};

/// It starts as zeros.
struct CheckState {
  Counter made[4];          ///< By whether the result is NaN, and whether an input is 0.
  std::uint32_t seen[3];    ///< A bit for each mix of finite, infinite and NaN lanes.
  std::uint32_t logged[3];  ///< Those of `seen` that have their record.
};

struct ModuleSettings {
  std::uint64_t log = 0;  ///< The address of the process's log.
  std::uint32_t number = 0;
  std::uint32_t first_launch = 0;
  std::uint32_t last_launch = 0;  ///< 0 for every launch.
  std::uint32_t unused = 0;
};

}  // namespace ulpine::nan
