#include "audit/fix/instance.hpp"

namespace ulpine::audit {

std::string Instance::quoted(std::size_t node) const {
  constexpr std::size_t longest = 60;
  std::string text;
  for (const char letter : MarkedUnit::text_of(expression(node).first, expression(node).last)) {
    // Markers leave blanks behind.
    if (text.ends_with(' ') && (letter == ')' || letter == ',')) text.pop_back();
    if (letter != ' ' || !text.ends_with('(')) text += letter;
  }
  return "`" + support::as_utf8(text.substr(0, longest)) + (text.size() > longest ? "...`" : "`");
}

}  // namespace ulpine::audit
