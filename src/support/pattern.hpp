#pragma once

#include <fnmatch.h>

#include <string>

namespace ulpine::support {

/// Whether `name` holds `pattern`, in which `*` and `?` are wildcards. This is what `--kernel`
/// means.
[[nodiscard]] inline bool holds_pattern(const std::string& name, const std::string& pattern) {
  return name.find(pattern) != std::string::npos ||
         fnmatch(("*" + pattern + "*").c_str(), name.c_str(), 0) == 0;
}

}  // namespace ulpine::support
