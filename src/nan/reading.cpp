#include <fmt/core.h>

#include <algorithm>

#include "audit/python_source.hpp"
#include "audit/source/suppressions.hpp"
#include "audit/source_files.hpp"
#include "cuda/model/language.hpp"
#include "nan/nan.hpp"
#include "nan/origins.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace ulpine::nan {
namespace {

static_assert(rule_name == source::nan_origin_rule, "the audit must know these comments");

bool has_suppression(const source::File& file, std::uint32_t line) {
  if (model::is_python(file.path()))
    return std::ranges::count(audit::python_suppressions(file),
                              std::pair(std::string(rule_name), line)) > 0;
  return std::ranges::any_of(source::find_suppressions(file), [&](const source::Suppression& each) {
    return each.rule == rule_name && each.line == line;
  });
}

void add_origin(Origin origin, audit::SourceFiles& files, Search& search) {
  if (const source::File* file = files.get(origin.location.file))
    origin.source_line = file->line_text(origin.location.line);
  bool is_suppressed = false;
  for (support::SourceLine& frame : origin.inline_chain) {
    const source::File* file = files.get(frame.file);
    is_suppressed = is_suppressed || (file != nullptr && has_suppression(*file, frame.line));
    frame.file = support::display_path(frame.file);
  }
  if (origin.location.line != 0) origin.location.file = support::display_path(origin.location.file);
  (is_suppressed ? search.suppressed : search.origins).push_back(std::move(origin));
}

void add_kernels(const Observations& observations, Search& search) {
  std::map<std::string, std::string> reasons;
  for (const auto& [name, module] : observations.modules) {
    for (const auto& [symbol, is_kernel, reason] : module.functions) {
      if (reason.empty()) continue;
      reasons[symbol] = reason;
      if (!is_kernel) {
        search.skipped.push_back(
            {support::demangle(symbol), reason, "its callers were checked without it"});
      }
    }
  }
  std::map<std::pair<std::string, bool>, std::size_t> places;
  for (const Process& process : observations.processes) {
    for (const auto& [symbol, is_checked, launches] : process.kernels) {
      const auto [place, is_new] = places.try_emplace({symbol, is_checked}, search.kernels.size());
      if (is_new) {
        search.kernels.push_back(
            {support::demangle(symbol), 0,
             is_checked ? "" : reasons.try_emplace(symbol, only_machine_code).first->second});
      }
      search.kernels[place->second].launches += launches;
    }
  }
}

void add_notes(const Observations& observations, Search& search) {
  if (std::ranges::count(search.kernels, only_machine_code, &Kernel::why_unchecked) > 0) {
    search.notes.emplace_back(
        "a kernel of your own is checked if its build keeps PTX: give nvcc -arch=sm_XX, or "
        "empty Numba's cache");
  }
  if (std::ranges::any_of(search.origins,
                          [](const Origin& each) { return each.location.line == 0; })) {
    search.notes.emplace_back(
        R"(for source lines, give nvcc -lineinfo, CuPy options=("-lineinfo",), or Numba lineinfo=True)");
  }
  if (std::ranges::any_of(observations.modules,
                          [](const auto& each) { return each.second.has_loose_products; })) {
    search.notes.emplace_back(
        "checking may change which products are fused into sums, and so the last bits of results");
  }
  if (search.kernels.size() > search.unchecked_kernels() ||
      std::ranges::any_of(search.skipped, &support::Skipped::is_failure)) {
    return;
  }
  search.skipped.push_back(
      {"the program",
       search.kernels.empty() ? "it launched no kernel" : "none of its kernels could be checked",
       search.kernels.empty() ? "check that it runs on the GPU, and passes its environment on"
                              : "the report gives the reason for each",
       true});
}

}  // namespace

Search read_search(const std::filesystem::path& folder, const std::string& kernel_pattern) {
  const Observations observations = read_observations(folder);
  Search search{.program = observations.run.program,
                .device = observations.device,
                .ending = observations.run.ending,
                .was_stopped = observations.was_stopped,
                .launch_range = observations.launch_range,
                .processes = observations.processes.size(),
                .skipped = observations.skipped};
  audit::SourceFiles files;
  for (std::size_t process = 0; process < search.processes; ++process) {
    for (Origin& origin : find_origins(observations, observations.processes[process])) {
      origin.process = process + 1;
      if (origin.kernel.empty() || support::holds_pattern(origin.kernel, kernel_pattern))
        add_origin(std::move(origin), files, search);
    }
  }
  std::ranges::stable_sort(search.origins, {}, [](const Origin& each) {
    return std::tuple(!each.is_finding(), each.fate != Fate::stored, each.launch);
  });
  add_kernels(observations, search);
  add_notes(observations, search);
  return search;
}

}  // namespace ulpine::nan
