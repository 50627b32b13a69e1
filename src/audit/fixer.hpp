#pragma once

#include "audit/baseline.hpp"
#include "audit/source_files.hpp"
#include "audit/traversal.hpp"

namespace ulpine::audit {

/// Tries the findings' edits on copies until none helps, and keeps those that a recompile confirms.
/// For `--fix` it writes them and reports on the new code; for `--diff` it reports on the old.
[[nodiscard]] model::Report fix(const Inputs& inputs, std::vector<Part> parts, SourceFiles& files,
                                const Baseline& baseline, const Options& options);

}  // namespace ulpine::audit
