#pragma once

#include <limits>
#include <map>

#include "analysis/data_flow.hpp"

namespace ulpine::analysis {

/// Bounds on a value that is not NaN. Rounding is ignored.
struct Range {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();

  [[nodiscard]] double magnitude() const { return std::max(-low, high); }
};

/// What constants, clamps and thread indices prove about a function's values.
class ValueRanges {
 public:
  explicit ValueRanges(const DataFlow& flow) : flow_(flow) {}

  [[nodiscard]] Range of(const model::ptx::Operand& operand, int depth = 0);

 private:
  Range of_result(const model::ptx::Instruction& instruction, int depth);

  const DataFlow& flow_;
  std::map<std::uint32_t, Range> known_;
};

}  // namespace ulpine::analysis
