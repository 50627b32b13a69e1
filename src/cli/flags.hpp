#pragma once

#include <string>
#include <vector>

#include "cli/exit_status.hpp"

namespace ulpine::cli {

struct FlagsCommand {
  std::vector<std::string> only;
  std::vector<std::string> except;
  std::vector<std::string> nvcc_flags;
};

[[nodiscard]] ExitStatus run_flags(const FlagsCommand& command);

}  // namespace ulpine::cli
