#pragma once

#include <map>
#include <vector>

#include "nan/observations.hpp"
#include "nan/report/search.hpp"

namespace ulpine::nan {

/// 0 for a finite number, 1 for an infinity, and 2 for NaN. An operation that raises it is an
/// origin.
[[nodiscard]] int rank_of(double value);

/// Follows NaNs and infinities through one module's code, along the ways that some were seen to go.
class Fates {
 public:
  Fates(const ModuleChecks& module, const std::vector<const Sighting*>& sightings);

  /// The furthest that the NaN or infinity of a sighting may have got.
  [[nodiscard]] Fate of(const Sighting& origin) const;

 private:
  /// A value, while it has a rank.
  using State = std::pair<ValueId, int>;

  void add_fate(State state, Fate fate);

  const ModuleChecks& module_;
  std::multimap<ValueId, ValueId> copied_from_;
  std::multimap<State, State> computed_from_;
  std::map<State, Fate> fates_;
};

}  // namespace ulpine::nan
