#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace ulpine::support {

struct ProcessResult {
  int status = 0;  ///< The exit status, or 128 plus the signal that ended the process.
  std::string output;
  std::string errors;
};

/// A child's output is collected, or shown on standard error. One that is shown also gets this
/// process's standard input, unless that is a terminal.
enum class Streams { collected, shown };

/// Runs `command` without a shell and waits for it. An empty `folder` means the current one.
/// `settings`, as `NAME=VALUE`, add to the environment. An interruption kills it and its children.
[[nodiscard]] ProcessResult run_process(const std::vector<std::string>& command,
                                        const std::filesystem::path& folder = {},
                                        const std::vector<std::string>& settings = {},
                                        Streams streams = Streams::collected);

/// The absolute path of the program `name`: looked up on PATH unless it holds a slash.
[[nodiscard]] std::optional<std::filesystem::path> find_program(const std::string& name);

}  // namespace ulpine::support
