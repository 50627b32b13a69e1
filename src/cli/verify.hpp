#pragma once

#include <string>
#include <vector>

#include "cli/exit_status.hpp"
#include "cli/output.hpp"

namespace ulpine::cli {

struct VerifyOptions {
  std::vector<std::string> functions;
  std::string type;
  bool exhaustive = false;
  std::vector<std::string> input_files;
  bool print_digests = false;
  OutputOptions output;
};

[[nodiscard]] ExitStatus run_verify(const VerifyOptions& options);

}  // namespace ulpine::cli
