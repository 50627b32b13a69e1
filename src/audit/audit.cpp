#include "audit/audit.hpp"

#include "audit/binary_audit.hpp"
#include "audit/inputs.hpp"
#include "audit/module_audit.hpp"
#include "audit/reports.hpp"
#include "support/parallel.hpp"
#include "support/progress.hpp"

namespace ulpine::audit {
namespace {

// A larger file has enough cubins to keep all cores busy by itself.
constexpr std::uintmax_t large_binary = 4 << 20;

}  // namespace

model::Report run(const Options& options) {
  const Inputs inputs = find_inputs(options);
  const std::size_t sources = inputs.sources.size();
  std::vector<model::Report> parts(sources + inputs.binaries.size());
  {
    support::Progress progress("auditing", parts.size() * steps_per_input);
    const auto audit_part = [&](std::size_t index) {
      const auto work = [&] {
        if (index < sources) {
          parts[index] = audit_source(inputs.sources[index], options);
          progress.advance(steps_per_input);
        } else {
          parts[index] = audit_binary(inputs.binaries[index - sources], options, progress);
        }
      };
      const auto& path =
          index < sources ? inputs.sources[index].source : inputs.binaries[index - sources].path;
      if (auto failure = failure_of(path, work)) parts[index].skipped.push_back(*failure);
    };
    const auto is_large = [&](std::size_t index) {
      return index >= sources && inputs.binaries[index - sources].size > large_binary;
    };
    support::parallel_for(parts.size(), [&](std::size_t index) {
      if (!is_large(index)) audit_part(index);
    });
    for (std::size_t index = 0; index < parts.size(); ++index) {
      if (is_large(index)) audit_part(index);
    }
  }
  model::Report report;
  report.skipped = inputs.skipped;
  for (model::Report& part : parts) append(report, std::move(part));
  if (report.kernels.empty() && report.skipped.empty()) {
    for (const std::string& input : options.inputs) {
      report.skipped.push_back(
          options.kernel_pattern.empty()
              ? no_device_code(input)
              : model::Skipped{input, "no kernel's name holds " + options.kernel_pattern,
                               "run without --kernel to list the names"});
    }
  }
  consolidate(report);
  shorten_paths(report);
  return report;
}

}  // namespace ulpine::audit
