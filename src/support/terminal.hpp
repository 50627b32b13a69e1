#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace ulpine::support {

/// Whether `stream` is a terminal that can redraw a line.
[[nodiscard]] bool is_terminal(std::FILE* stream);

/// Whether `stream` is a terminal and NO_COLOR is unset or empty.
[[nodiscard]] bool wants_colour(std::FILE* stream);

/// Returns UTF-8 with control characters other than tab written as `\xNN`, so that a file or
/// kernel name can't drive the terminal.
[[nodiscard]] std::string printable(std::string_view bytes);

}  // namespace ulpine::support
