#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

namespace ulpine::cli {

/// Adds the flags that choose rows of the catalogue.
inline void add_function_flags(CLI::App& command, std::vector<std::string>& functions,
                               std::string& type) {
  command.add_option("FUNCTION", functions,
                     "Such as log, pown, 'pown<3>', 'pown<N>' or cr:: (default: all)");
  command.add_option("--type", type, "Only this type (default: both)")
      ->check(CLI::IsMember({"float", "double", "f32", "f64"}));
}

}  // namespace ulpine::cli
