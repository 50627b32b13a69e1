#pragma once

#include <string>

#include "audit/options.hpp"
#include "model/report.hpp"
#include "toolchain/nvcc.hpp"

namespace ulpine::audit {

/// Audits decoded code from the input named `input`. Its files' paths are as it recorded them.
[[nodiscard]] model::Report audit_binary_module(model::Module module, const std::string& input,
                                                const Options& options);

/// Compiles a source file and audits the result.
[[nodiscard]] model::Report audit_source(const toolchain::CompileJob& job, const Options& options);

}  // namespace ulpine::audit
