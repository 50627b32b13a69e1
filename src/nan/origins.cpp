#include "nan/origins.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "nan/causes.hpp"
#include "nan/fates.hpp"
#include "support/text.hpp"

namespace ulpine::nan {
namespace {

using model::none;
using Kind = Check::Kind;

class OriginFinder {
 public:
  OriginFinder(const Observations& observations, const Process& process)
      : modules_(observations.modules), process_(process) {
    std::map<std::string, std::vector<const Sighting*>> by_module;
    for (const Sighting& sighting : process.sightings)
      by_module[sighting.module].push_back(&sighting);
    for (const auto& [name, sightings] : by_module)
      fates_.try_emplace(name, modules_.at(name), sightings);
  }

  std::vector<Origin> find() {
    for (const Sighting& sighting : process_.sightings) {
      const Check& check = check_of(sighting);
      int worst_input = 0;
      for (const double input : sighting.inputs)
        worst_input = std::max(worst_input, rank_of(input));
      const int rank = rank_of(sighting.result);
      if (check.kind == Kind::load) {
        if (rank == 2) add_arrival(sighting, "it is loaded before any was made");
      } else if (check.kind == Kind::unseen_tensor) {
        // Its inputs are unknown, so it is to blame only if no such value was about.
        if (rank > 0 && !has_escaped_[rank] && !has_escaped_[2]) add_made(sighting);
      } else if (rank > worst_input) {
        add_made(sighting);
      } else if (worst_input == 2 && !has_made_nan_ && !has_escaped_[2]) {
        add_unmade(sighting);
      }
    }
    return std::move(origins_);
  }

 private:
  [[nodiscard]] const Check& check_of(const Sighting& sighting) const {
    return modules_.at(sighting.module).checks[sighting.check];
  }

  [[nodiscard]] std::string kernel_name(std::uint32_t kernel) const {
    return kernel == none ? "" : support::demangle(process_.kernels[kernel].symbol);
  }

  [[nodiscard]] Origin origin_at(const Sighting& sighting, Cause cause) const {
    const ModuleChecks& module = modules_.at(sighting.module);
    const Check& check = check_of(sighting);
    const CheckedFunction& function = module.functions[check.function];
    const Format format = check.result.format != Format::none || check.inputs.empty()
                              ? check.result.format
                              : check.inputs[0].format;
    Origin origin{.cause = std::move(cause),
                  .fate = fates_.at(sighting.module).of(sighting),
                  .operation = check.operation,
                  .type = type_name(format),
                  .operands = sighting.inputs,
                  .result = sighting.result,
                  .function = support::demangle(function.symbol),
                  .launch = sighting.launch,
                  .kernel_launch = sighting.kernel_launch,
                  .block = sighting.block,
                  .thread = sighting.thread};
    // In a graph, or beside another stream, the launch may be another kernel's.
    origin.kernel = function.is_kernel ? origin.function : kernel_name(sighting.kernel);
    model::SiteId site =
        check.kind == Kind::call ? module.sites.outside_library(check.site) : check.site;
    const model::SiteId own = module.sites.user_site(site);
    if (site != none) origin.location = module.sites.line_of(own == none ? site : own);
    for (; site != none; site = module.sites[site].caller)
      origin.inline_chain.push_back(module.sites.line_of(site));
    return origin;
  }

  void add_made(const Sighting& sighting) {
    Origin origin = origin_at(sighting, cause_of(check_of(sighting), sighting));
    if (sighting.count > 0) origin.count = sighting.count;
    const int rank = rank_of(sighting.result);
    has_made_nan_ = has_made_nan_ || rank == 2;
    has_escaped_[rank] = has_escaped_[rank] || origin.fate <= Fate::handed_over;
    add(std::move(origin));
  }

  /// A NaN that was neither computed nor seen to be loaded.
  void add_unmade(const Sighting& sighting) {
    const Kind kind = check_of(sighting).kind;
    if (is_given_constant(sighting)) {
      add_constant(sighting);
    } else if (kind != Kind::store && kind != Kind::handover && !has_used_constant_) {
      add_arrival(sighting, "it is used before any was made");
    }
  }

  [[nodiscard]] bool is_given_constant(const Sighting& sighting) const {
    const Check& check = check_of(sighting);
    // An atomic sum's first input is in memory.
    for (std::size_t input = check.kind == Kind::atomic ? 1 : 0; input < check.inputs.size();
         ++input) {
      const ValueId value = check.inputs[input].value;
      if (std::isnan(sighting.inputs[input]) &&
          (value == none || modules_.at(sighting.module).constants.contains(value))) {
        return true;
      }
    }
    return false;
  }

  void add_constant(const Sighting& sighting) {
    Origin origin = origin_at(sighting, {"constant", "a constant in the code"});
    origin.operands.clear();
    origin.result = NAN;
    has_used_constant_ = true;
    has_escaped_[2] = origin.fate <= Fate::handed_over;
    add(std::move(origin));
  }

  /// Later launches only find what the first has spread.
  void add_arrival(const Sighting& sighting, const char* words) {
    if (arrival_launch_ == 0 ? has_escaped_[2] : sighting.launch != arrival_launch_) return;
    arrival_launch_ = sighting.launch;
    has_escaped_[2] = true;
    Origin origin = origin_at(sighting, {"outside", words});
    origin.is_from_outside = true;
    origin.fate = Fate::stored;
    origin.last_unchecked_kernel = kernel_name(sighting.last_unchecked_kernel);
    add(std::move(origin));
  }

  /// Unrolling and the lanes of a packed number give one line many checks.
  void add(Origin origin) {
    const auto [entry, is_new] =
        places_.try_emplace({origin.function, origin.inline_chain, origin.operation,
                             origin.cause.words, std::isnan(origin.result)},
                            origins_.size());
    if (is_new) return origins_.push_back(std::move(origin));
    Origin& first = origins_[entry->second];
    first.fate = std::min(first.fate, origin.fate);
    if (first.count) *first.count += origin.count.value_or(0);
  }

  const std::map<std::string, ModuleChecks>& modules_;
  const Process& process_;
  std::map<std::string, Fates> fates_;
  std::vector<Origin> origins_;
  std::map<
      std::tuple<std::string, std::vector<support::SourceLine>, std::string, std::string, bool>,
      std::size_t>
      places_;
  bool has_made_nan_ = false;
  bool has_used_constant_ = false;
  /// By rank: such a value may be in memory by now.
  std::array<bool, 3> has_escaped_ = {};
  std::uint64_t arrival_launch_ = 0;
};

}  // namespace

std::vector<Origin> find_origins(const Observations& observations, const Process& process) {
  return OriginFinder(observations, process).find();
}

}  // namespace ulpine::nan
