#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/exit_status.hpp"
#include "cli/output.hpp"

namespace ulpine::cli {

struct BenchOptions {
  std::vector<std::string> functions;
  std::string type;
  std::optional<std::string> range;
  OutputOptions output;
};

[[nodiscard]] ExitStatus run_bench(const BenchOptions& options);

}  // namespace ulpine::cli
