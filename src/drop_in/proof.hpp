#pragma once

#include <string>
#include <vector>

#include "drop_in/choice.hpp"

namespace ulpine::drop_in {

/// Throws unless `flags` make the user's nvcc replace each of `functions`. The mechanism is not
/// documented and fails in silence, so only a compilation can tell. `own_flags` are the user's.
void prove_replacement(const std::string& flags, const std::vector<Function>& functions,
                       const std::vector<std::string>& own_flags);

}  // namespace ulpine::drop_in
