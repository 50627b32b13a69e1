#pragma once

#include <set>
#include <string_view>

#include "audit/fix/marked_unit.hpp"

namespace ulpine::audit {

/// The code that a host's pass parses but can never run.
class DeviceCode {
 public:
  explicit DeviceCode(const MarkedUnit& unit);

  /// Whether an expression is in a function whose every declaration is for the device alone.
  [[nodiscard]] bool holds(const source::Expression& expression) const;

 private:
  std::set<std::string_view> host_functions_;
};

}  // namespace ulpine::audit
