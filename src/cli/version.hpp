#pragma once

#include <string>

namespace ulpine::cli {

/// `version`, then a line each for the CUDA toolkit and the GPU that the commands would use.
[[nodiscard]] std::string version_text(const std::string& version);

}  // namespace ulpine::cli
