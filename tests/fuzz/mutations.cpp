#include "mutations.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>

namespace ulpine::fuzz {
namespace {

constexpr std::array awkward_values{"0",          "-1",
                                    "4294967295", "18446744073709551615",
                                    "1e999",      "\"\"",
                                    "[]",         "{}",
                                    "null",       "\"/\"",
                                    "1e300",      "0.5",
                                    "7fc00000",   "0d7FF0000000000000"};

bool is_in_word(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter == '_' || letter == '%';
}

bool is_in_dotted_word(unsigned char letter) { return is_in_word(letter) || letter == '.'; }
bool is_in_field(unsigned char letter) {
  return std::string_view(":,;()[]{}\n").find(static_cast<char>(letter)) == std::string_view::npos;
}
bool is_in_line(unsigned char letter) { return letter != '\n'; }

/// A random letter of `text`, with the run around it if it `belongs`.
std::string_view pick(std::string_view text, Random& random, bool (*belongs)(unsigned char)) {
  const auto* at = text.begin() + random() % text.size();
  if (!belongs(*at)) return {at, 1};
  return {std::find_if_not(std::reverse_iterator(at), text.rend(), belongs).base(),
          std::find_if_not(at, text.end(), belongs)};
}

}  // namespace

void change_words(std::string& text, Random& random) {
  constexpr std::array kinds{is_in_word, is_in_dotted_word, is_in_field, is_in_line};
  const auto belongs = kinds[random() % kinds.size()];
  const std::string_view old = pick(text, random, belongs);
  const std::string other(pick(text, random, belongs));
  const std::array<std::string, 5> replacements{"", other, other, std::string(old) + other,
                                                awkward_values[random() % awkward_values.size()]};
  text.replace(old.data() - text.data(), old.size(), replacements[random() % replacements.size()]);
}

void change_in_place(std::string& bytes, Random& random) {
  const std::size_t start = random() % bytes.size();
  const std::size_t size = std::min<std::size_t>(bytes.size() - start, 1 + random() % 32);
  LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data() + start), size, size);
}

}  // namespace ulpine::fuzz
