#pragma once

#include <optional>
#include <vector>

#include "audit/fix/marked_unit.hpp"

namespace ulpine::audit {

/// The expressions that read an `auto` variable, or call a function or lambda whose result is
/// deduced. Nothing if it may be used in other ways too.
[[nodiscard]] std::optional<std::vector<const source::Expression*>> uses_of_deduced(
    const source::Declaration& declaration, const MarkedUnit& unit);

}  // namespace ulpine::audit
