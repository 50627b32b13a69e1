#pragma once

#include "audit/inputs.hpp"
#include "audit/options.hpp"
#include "model/report.hpp"
#include "support/progress.hpp"

namespace ulpine::audit {

/// How far one input moves the progress bar.
constexpr std::uint64_t steps_per_input = 1000;

/// Audits PTX, a cubin, a fatbin, a host binary or an archive of those.
[[nodiscard]] model::Report audit_binary(const BinaryInput& input, const Options& options,
                                         support::Progress& progress);

}  // namespace ulpine::audit
