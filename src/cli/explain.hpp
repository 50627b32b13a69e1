#pragma once

#include <string>

#include "cli/exit_status.hpp"

namespace ulpine::cli {

/// An empty `subject` lists what can be explained.
[[nodiscard]] ExitStatus run_explain(const std::string& subject);

}  // namespace ulpine::cli
