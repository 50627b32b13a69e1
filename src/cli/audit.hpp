#pragma once

#include <string>

#include "audit/options.hpp"
#include "cli/exit_status.hpp"
#include "cli/output.hpp"

namespace ulpine::cli {

struct AuditCommand {
  audit::Options options;
  std::string architecture;
  bool all_kernels = false;
  bool is_brief = false;
  OutputOptions output;
  std::string tool_version;
};

[[nodiscard]] ExitStatus run_audit(AuditCommand command);

}  // namespace ulpine::cli
