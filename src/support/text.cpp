#include "support/text.hpp"

#include <cxxabi.h>
#include <fmt/core.h>

#include <cstdlib>
#include <memory>

namespace ulpine::support {

std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::vector<std::string_view> source_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (true) {
    const std::size_t end = text.find_first_of("\r\n");
    lines.push_back(text.substr(0, end));
    if (end == text.npos) return lines;
    text.remove_prefix(end + line_end_length(text.substr(end)));
  }
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::size_t utf8_length(std::string_view text) {
  if (text.empty()) return 0;
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < length) return 0;
  const auto continues = [](char byte) { return (byte & 0xc0) == 0x80; };
  return std::all_of(text.begin() + 1, text.begin() + length, continues) ? length : 0;
}

std::string replaced(std::string text, std::string_view mark, std::string_view replacement) {
  for (auto at = text.find(mark); at != text.npos; at = text.find(mark, at + replacement.size())) {
    text.replace(at, mark.size(), replacement);
  }
  return text;
}

std::string as_utf8(std::string_view text) {
  std::string result;
  for (std::size_t length = 0; !text.empty();
       text.remove_prefix(std::max<std::size_t>(length, 1))) {
    length = utf8_length(text);
    result += text.substr(0, length);
    if (length > 0) continue;
    const auto byte = static_cast<unsigned char>(text[0]);
    result += {static_cast<char>(0xc0 | byte >> 6), static_cast<char>(0x80 | (byte & 0x3f))};
  }
  return result;
}

std::string unescape(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\\' || at + 1 == text.size()) {
      result += text[at];
    } else if (const auto digits = text.substr(at + 1, 3);
               digits.size() == 3 && std::all_of(digits.begin(), digits.end(), is_digit)) {
      result += static_cast<char>((digits[0] - '0') * 64 + (digits[1] - '0') * 8 + digits[2] - '0');
      at += digits.size();
    } else {
      const std::size_t control = std::string_view("abtnvfr").find(text[++at]);
      result += control == text.npos ? text[at] : static_cast<char>('\a' + control);
    }
  }
  return result;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string>& items) {
  std::string result;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (index > 0) result += index + 1 == items.size() ? " and " : ", ";
    result += items[index];
  }
  return result;
}

std::string demangle(const std::string& symbol) {
  // The demangler would read a kernel named `f` as the type `float`.
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), &std::free);
  return name ? name.get() : symbol;
}

std::string short_name(std::string_view function) {
  constexpr std::size_t longest = 60;
  if (function.starts_with("void ")) function.remove_prefix(5);
  constexpr std::string_view unnamed = "(anonymous namespace)";
  std::size_t end = function.find('(');
  while (end != function.npos && function.substr(end).starts_with(unnamed))
    end = function.find('(', end + 1);
  std::string name(function.substr(0, end));
  // Numba gives each name ABI tags of over 100 letters.
  for (std::size_t tag = 0; (tag = name.find("[abi:", tag)) != name.npos;)
    name.erase(tag, std::min(name.find(']', tag), name.size() - 1) + 1 - tag);
  return fmt::format("{}{}()", name.substr(0, longest), name.size() > longest ? "..." : "");
}

}  // namespace ulpine::support
