#include "audit/module_audit.hpp"

#include <fnmatch.h>

#include "analysis/kernel_code.hpp"
#include "analysis/occupancy.hpp"
#include "audit/reports.hpp"
#include "formats/cubin.hpp"
#include "support/text.hpp"
#include "toolchain/system_headers.hpp"

namespace ulpine::audit {
namespace {

bool matches(const std::string& name, const std::string& pattern) {
  return support::contains(name, pattern) ||
         fnmatch(("*" + pattern + "*").c_str(), name.c_str(), 0) == 0;
}

model::Report audit_module(const model::Module& module, const std::string& input,
                           const Options& options) {
  model::Report report;
  if (!module.architecture.is_virtual && hardware_of(module.architecture) == nullptr) {
    report.skipped.push_back(undecodable(input, module.architecture));
  }
  const analysis::CallGraph graph(module);
  for (const std::uint32_t root : graph.roots()) {
    const model::Function& function = module.functions[root];
    model::KernelReport kernel{.name = support::demangle(function.symbol),
                               .is_kernel = function.is_kernel,
                               .input = input,
                               .architecture = module.architecture,
                               .resources = function.resources};
    if (!matches(kernel.name, options.kernel_pattern)) continue;
    const analysis::KernelCode code = graph.code_of(root);
    kernel.counts = code.counts;
    kernel.balance.unexplained = code.counts.fp64;
    kernel.lines = count_by_line(code, module.sites);
    if (function.is_kernel && function.resources) {
      kernel.occupancy =
          analysis::occupancy_of(*function.resources, module.architecture, options.block_size);
    }
    report.kernels.push_back(std::move(kernel));
  }
  return report;
}

}  // namespace

model::Report audit_binary_module(model::Module module, const std::string& input,
                                  const Options& options) {
  for (model::SiteFile& file : module.sites.files()) {
    file = toolchain::resolve_recorded_path(file.path);
  }
  return audit_module(module, input, options);
}

model::Report audit_source(const toolchain::CompileJob& job, const Options& options) {
  const toolchain::Compilation compilation = toolchain::compile(job);
  model::Module module = formats::read_cubin(compilation.cubin, compilation.ptx);
  for (model::SiteFile& file : module.sites.files()) file = compilation.resolve(file.path);
  return audit_module(module, job.source, options);
}

}  // namespace ulpine::audit
