#pragma once

#include "cli/device_code.hpp"
#include "cli/exit_status.hpp"

namespace ulpine::cli {

struct AnnotateCommand : DeviceCodeCommand {
  bool shows_ptx = false;
  std::string line;  ///< `FILE:N`, or empty.
  std::string only;  ///< A precision's name, or empty.
};

[[nodiscard]] ExitStatus run_annotate(AnnotateCommand command);

}  // namespace ulpine::cli
