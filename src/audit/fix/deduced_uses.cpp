#include "audit/fix/deduced_uses.hpp"

#include <algorithm>

namespace ulpine::audit {
namespace {

using source::Declaration;
using source::Expression;
using source::Token;

/// The variable that holds a lambda, or null.
const Declaration* holder_of(const Declaration& lambda, const source::Syntax& syntax) {
  const auto found = std::ranges::find_if(syntax.declarations, [&](const Declaration& each) {
    return each.is_auto && each.initializer != nullptr && each.initializer->token == lambda.name;
  });
  return found != syntax.declarations.end() ? &*found : nullptr;
}

/// The tokens after a name, as far as it is visible.
std::span<const Token> scope_of(const Declaration& declaration, std::span<const Token> tokens) {
  const bool is_local = declaration.initializer != nullptr &&
                        declaration.initializer->statement != nullptr &&
                        declaration.initializer->statement->function != nullptr;
  if (!is_local) return tokens;
  const Token* end = declaration.name;
  for (int nesting = 0; end != std::to_address(tokens.end()) && nesting >= 0; ++end) {
    nesting += end->text() == "{" ? 1 : end->text() == "}" ? -1 : 0;
  }
  return {declaration.name, end};
}

}  // namespace

std::optional<std::vector<const Expression*>> uses_of_deduced(const Declaration& declaration,
                                                              const MarkedUnit& unit) {
  const bool is_function = declaration.kind == Declaration::Kind::function;
  const Declaration* named = &declaration;
  if (is_function && declaration.name->text() == "[") named = holder_of(declaration, unit.syntax());
  // A variable that is assigned to would narrow other values too.
  if (named == nullptr || !named->name->is_word() || named->is_reassigned) return std::nullopt;

  std::set<const Token*> mentions;
  for (const Token& token : scope_of(*named, unit.tokens())) {
    if (token.text() != named->name->text() || &token == named->name) continue;
    if (is_function || &token == unit.tokens().data() || (&token)[-1].text() != ".")
      mentions.insert(&token);
  }
  std::vector<const Expression*> uses;
  for (const Expression& each : unit.syntax().expressions) {
    const bool is_use = is_function
                            ? each.kind == Expression::Kind::call
                            : each.kind == Expression::Kind::name && each.declaration == named;
    if (is_use && mentions.erase(each.token) > 0) uses.push_back(&each);
  }
  if (!mentions.empty()) return std::nullopt;
  return uses;
}

}  // namespace ulpine::audit
