#include "support/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "support/text.hpp"

namespace ulpine::support {

bool is_terminal(std::FILE* stream) {
  const char* term = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && (term == nullptr || std::string_view(term) != "dumb");
}

bool wants_colour(std::FILE* stream) {
  const char* no_colour = std::getenv("NO_COLOR");
  return is_terminal(stream) && (no_colour == nullptr || *no_colour == '\0');
}

std::string printable(std::string_view bytes) {
  // Some terminals obey a lone byte from 0x80 to 0x9f.
  const std::string text = as_utf8(bytes);
  const auto byte_at = [&text](std::size_t index) {
    return index < text.size() ? static_cast<unsigned char>(text[index]) : 0U;
  };
  std::string result;
  for (std::size_t index = 0; index < text.size(); ++index) {
    // U+0080 to U+009F are control characters too.
    const bool wide_control = byte_at(index) == 0xc2 && (byte_at(index + 1) & 0xe0U) == 0x80;
    if (wide_control) ++index;
    const unsigned byte = byte_at(index);
    if (wide_control || byte == 0x7f || (byte < 0x20 && byte != '\t')) {
      result += fmt::format("\\x{:02x}", byte);
    } else {
      result += text[index];
    }
  }
  return result;
}

}  // namespace ulpine::support
