#pragma once

#include <set>

#include "audit/fix/computation.hpp"

namespace ulpine::audit {

/// The variables whose values are rounded to an integer somewhere, also by way of other variables.
/// This is the parser's view, so it may only make a grade worse.
class RoundedVariables {
 public:
  explicit RoundedVariables(const source::Syntax& syntax);

  /// The name of such a variable if it takes the computation's value, and else nothing.
  [[nodiscard]] std::string_view taker_of(const Computation& computation) const;

 private:
  std::set<const source::Declaration*> variables_;
};

}  // namespace ulpine::audit
