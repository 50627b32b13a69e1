#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ulpine::render {

/// Lays out rows of ASCII cells in columns. `alignments` has a `<` or a `>` for each column.
[[nodiscard]] std::string columns(const std::vector<std::vector<std::string>>& rows,
                                  std::string_view alignments);

}  // namespace ulpine::render
