#include "source/file.hpp"

#include "support/text.hpp"

namespace ulpine::source {

File::File(std::string path, std::string text)
    : path_(std::move(path)),
      text_(std::move(text)),
      lines_(support::split(support::without_byte_order_mark(text_), '\n')) {
  for (Lexeme& lexeme : lex(text_)) {
    lexeme.file = this;
    (lexeme.kind == Lexeme::Kind::comment ? comments_ : code_).push_back(lexeme);
  }
}

std::pair<std::uint32_t, std::uint32_t> File::line_and_column(const char* at) const {
  const auto after = std::partition_point(lines_.begin(), lines_.end(),
                                          [at](auto line) { return line.data() <= at; });
  const std::string before = support::as_utf8({std::prev(after)->begin(), at});
  const auto starts_character = [](char byte) { return (byte & 0xc0) != 0x80; };
  return {after - lines_.begin(),
          1 + std::count_if(before.begin(), before.end(), starts_character)};
}

model::Location File::location_of(std::string_view part) const {
  const auto [line, column] = line_and_column(part.begin());
  const auto [end_line, end_column] = line_and_column(part.end());
  const auto offset = static_cast<std::size_t>(part.data() - text_.data());
  return {path_, line, column, end_line, end_column, offset, part.size()};
}

std::string_view File::bytes_of_line(std::uint32_t line) const {
  if (line == 0 || line > lines_.size()) return {};
  const std::string_view bytes = lines_[line - 1];
  return bytes.substr(0, bytes.size() - (bytes.ends_with('\r') ? 1 : 0));
}

model::Location File::location_of_line(std::uint32_t line) const {
  const std::string_view code = support::trim(bytes_of_line(line));
  return code.empty() ? model::Location{path_, line, 1, line, 1} : location_of(code);
}

std::string File::line_text(std::uint32_t line) const {
  return support::as_utf8(bytes_of_line(line));
}

}  // namespace ulpine::source
