#pragma once

#include <string>

#include "audit/fix/project.hpp"

namespace ulpine::audit {

/// Whether a file is protected from writing. That holds for root too.
[[nodiscard]] bool is_read_only(const std::string& path);

/// Writes all of `texts`, or none: edits in several files may depend on each other. If a file can't
/// be put back after a failure, the error names it.
void save(const EditedTexts& texts, SourceFiles& originals, Project& project);

}  // namespace ulpine::audit
