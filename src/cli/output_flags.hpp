#pragma once

#include <CLI/CLI.hpp>
#include <map>
#include <string>
#include <vector>

#include "cli/output.hpp"

namespace ulpine::cli {

/// Adds `--format`, which accepts the names in `formats`, and `--output` to `command`.
inline void add_output_flags(CLI::App& command, OutputOptions& options,
                             const std::vector<std::string>& formats) {
  const auto choose = [&options](const std::string& name) {
    const std::map<std::string, Format> by_name{{"text", Format::text},
                                                {"json", Format::json},
                                                {"sarif", Format::sarif},
                                                {"html", Format::html}};
    options.format = by_name.at(name);
  };
  command.add_option_function<std::string>("--format", choose, "Report format (default: text)")
      ->check(CLI::IsMember(formats));
  command.add_option("-o,--output", options.path, "Write the report to FILE")->type_name("FILE");
}

}  // namespace ulpine::cli
