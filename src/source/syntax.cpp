#include "source/syntax.hpp"

#include "source/parser.hpp"
#include "source/typing.hpp"
#include "support/text.hpp"

namespace ulpine::source {

model::Location Expression::location() const {
  const auto written = span();
  return written ? written->location() : token->location();
}

std::string Expression::spelled() const {
  if (const auto written = span(); written && !support::contains(written->text, "\n")) {
    return support::as_utf8(written->text);
  }
  std::string joined;
  for (const Token* at = first; at <= last; ++at) joined += at->text();
  return support::as_utf8(joined);
}

void parse(std::span<const Token> tokens, Syntax& syntax) {
  Parser(tokens, syntax).parse_unit();
  assign_types(syntax);
}

std::optional<double> evaluate(std::span<const Token> tokens) {
  if (tokens.empty()) return std::nullopt;
  Syntax syntax;
  const Expression* expression = Parser(tokens, syntax).parse_expression();
  assign_types(syntax);
  return expression->value;
}

}  // namespace ulpine::source
