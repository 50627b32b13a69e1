#pragma once

#include <string>
#include <vector>

#include "model/finding.hpp"

namespace ulpine::render {

/// A finding as a compiler would print it: message, source line, marker, cost and notes.
[[nodiscard]] std::string finding_text(const model::Finding& finding, bool colour);

/// What follows the message: the cost, the other places, the notes and the fix's risk.
[[nodiscard]] std::vector<std::string> finding_details(const model::Finding& finding);

}  // namespace ulpine::render
