#include "nan/fates.hpp"

#include <cmath>

#include "support/text.hpp"

namespace ulpine::nan {
namespace {

using Kind = Check::Kind;

/// What becomes of an input at a check that does not hand it on.
Fate ending_at(const Check& check) {
  if (check.kind == Kind::store || check.kind == Kind::atomic) return Fate::stored;
  if (check.kind == Kind::handover) return Fate::handed_over;
  // These give a finite result only by a clamp, or if the product was fused and never existed.
  return support::is_one_of(check.operation, {"add", "sub", "mul", "fma", "mad"}) ? Fate::discarded
                                                                                  : Fate::absorbed;
}

}  // namespace

int rank_of(double value) { return std::isnan(value) ? 2 : std::isinf(value) ? 1 : 0; }

Fates::Fates(const ModuleChecks& module, const std::vector<const Sighting*>& sightings)
    : module_(module) {
  if (sightings.empty()) return;
  for (const auto& [from, to] : module.flows) copied_from_.emplace(to, from);
  std::vector<std::pair<State, Fate>> endings;
  for (const Sighting* sighting : sightings) {
    const Check& check = module.checks[sighting->check];
    const int result = check.kind == Kind::atomic ? 0 : rank_of(sighting->result);
    for (std::size_t input = 0; input < check.inputs.size(); ++input) {
      const State state{check.inputs[input].value, rank_of(sighting->inputs[input])};
      if (state.first == model::none || state.second == 0) continue;
      if (result != 0) {
        computed_from_.emplace(State{check.result.value, result}, state);
      } else {
        endings.emplace_back(state, ending_at(check));
      }
    }
  }
  for (const auto& [state, fate] : endings) add_fate(state, fate);
}

void Fates::add_fate(State state, Fate fate) {
  for (std::vector<State> waiting{state}; !waiting.empty();) {
    const State next = waiting.back();
    waiting.pop_back();
    const auto [entry, is_new] = fates_.try_emplace(next, fate);
    if (!is_new && entry->second <= fate) continue;
    entry->second = fate;
    for (auto [each, end] = copied_from_.equal_range(next.first); each != end; ++each)
      waiting.emplace_back(each->second, next.second);
    for (auto [each, end] = computed_from_.equal_range(next); each != end; ++each)
      waiting.push_back(each->second);
  }
}

Fate Fates::of(const Sighting& origin) const {
  const Check& check = module_.checks[origin.check];
  if (check.kind == Kind::atomic || rank_of(origin.result) == 0) return ending_at(check);
  const auto found = fates_.find({check.result.value, rank_of(origin.result)});
  return found == fates_.end() ? Fate::discarded : found->second;
}

}  // namespace ulpine::nan
