#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "rules/fp64_findings.hpp"
#include "support/text.hpp"

namespace ulpine::rules {
namespace {

constexpr std::string_view explanation = R"(
A literal without a suffix is a double, so the float arithmetic around it is
widened, computed in FP64 and narrowed again. So is M_PI.

    y = x * 0.1;    // two conversions and an FP64 multiply
    y = x * 0.1f;   // one FP32 multiply

In a template, write T(0.1), so that the double instance keeps its precision.
One operation with an exact constant, such as x * 0.5, is done in float and is
not reported. -G and --use_fast_math can stop that.

The fix can change the result, because 0.1f and 0.1 are different numbers.
)";

using analysis::DoubleCause;
using source::Expression;

bool is_from_macro_definition(const Expression& literal) {
  return literal.kind == Expression::Kind::literal && literal.token->use != nullptr &&
         literal.token->spelling->file != nullptr;
}

/// The macro in whose definition a lexeme stands.
std::string_view macro_holding(const source::Lexeme* lexeme) {
  while (!lexeme->starts_line) --lexeme;
  return lexeme[2].text;
}

bool fits_float(const Expression& literal) {
  return literal.value == 0 || (literal.value && std::isnormal(static_cast<float>(*literal.value)));
}

/// The literal or constant as it is spelled, or the macro's name if it is spelled in no file.
std::string_view written(const Expression& literal) {
  const source::Token& token = *literal.token;
  return token.spelling->file == nullptr && token.use != nullptr ? token.use->text : token.text();
}

/// Rewrites the token where it is spelled.
model::Edit narrowed(const Expression& literal, const std::string& type) {
  const std::string_view text = written(literal);
  const bool takes_suffix =
      type == "float" && literal.kind == Expression::Kind::literal && text == literal.text();
  return {literal.token->location(),
          takes_suffix ? fmt::format("{}f", text.substr(0, text.find_last_not_of("lL") + 1))
                       : fmt::format("{}({})", type, text)};
}

class LiteralCheck {
 public:
  LiteralCheck(const analysis::ModuleFacts& module, FindingSink& findings)
      : module_(module), types_(module), findings_(findings) {}

  void run() {
    for (const Culprit& culprit : culprits(module_, DoubleCause::Kind::literal)) {
      if (is_from_macro_definition(*culprit.cause.at)) {
        report_macro(culprit);
      } else {
        report_in_place(culprit);
      }
    }
  }

 private:
  /// The literals of one expression make one finding, since none can be fixed alone.
  void report_in_place(const Culprit& culprit) {
    std::vector<const Expression*> literals;
    for (const DoubleCause& cause : culprit.blame.causes) {
      if (cause.kind == DoubleCause::Kind::literal && cause.root == culprit.cause.root &&
          !is_from_macro_definition(*cause.at)) {
        literals.push_back(cause.at);
      }
    }
    if (literals[0] != culprit.cause.at) return;
    const auto type = types_.for_expression_of(culprit);
    std::vector<std::string> names;
    std::vector<std::string> replacements;
    model::Fix fix{.title = {}, .changes_results = changes_results(culprit)};
    for (const Expression* literal : literals) {
      fix.edits.push_back(narrowed(*literal, type.value_or("float")));
      if (std::ranges::count(names, code(written(*literal))) > 0) continue;
      names.push_back(code(written(*literal)));
      replacements.push_back(code(fix.edits.back().replacement));
    }
    fix.title = "write " + support::listed(replacements);
    const auto is_editable = [](const Expression* literal) {
      const source::Token& token = *literal->token;
      return fits_float(*literal) &&
             (token.spelling->file != nullptr || source::span_of(&token, &token));
    };
    if (!type || !std::ranges::all_of(literals, is_editable)) fix = advice(culprit, fix.title);
    report(culprit,
           {.location = literals[0]->token->location(),
            .message = message(culprit, support::listed(names) +
                                            (names.size() == 1 ? " is a double" : " are doubles")),
            .fix = fix},
           findings_);
  }

  void report_macro(const Culprit& culprit) {
    const Expression& literal = *culprit.cause.at;
    const source::Token& token = *literal.token;
    const auto type = types_.for_expression_of(culprit);
    const Expression* whole = &literal;
    while (whole != nullptr && whole->is_constant && !whole->span()) whole = whole->parent;
    const bool is_constant_macro =
        whole != nullptr && whole->is_constant && whole->type.is_double();
    // Other programs may include a header, and use its constants as doubles.
    const bool is_private = token.spelling->file->path().ends_with(".cu");

    const model::Edit edit = narrowed(literal, "float");
    model::Fix fix{"write " + code(edit.replacement), changes_results(culprit), {edit}};
    if (!type || !fits_float(literal)) {
      fix = advice(culprit, fix.title);
    } else if ((!is_private && is_constant_macro) || !has_only_float_uses(token) ||
               (*type != "float" && is_constant_macro)) {
      fix.title = fmt::format("write `{}({})` where it meets floats", *type, token.use->text);
      fix.edits = is_constant_macro ? cast_edits(*whole, *type) : std::vector<model::Edit>();
    }
    report(culprit,
           {.location = token.location(),
            .message =
                message(culprit, fmt::format("{} in the macro {} is a double", code(token.text()),
                                             code(macro_holding(token.spelling)))),
            .fix = fix,
            .related = {token.use->file != nullptr ? location_of(*token.use)
                                                   : location_of(*token.anchor)}},
           findings_);
  }

  /// Whether every expansion of a macro's literal, in host code too, ends up as a float.
  bool has_only_float_uses(const source::Token& token) {
    const auto [entry, is_new] = float_only_.try_emplace(token.spelling, true);
    if (!is_new) return entry->second;
    for (const Expression& use : module_.program().syntax().expressions) {
      if (use.kind != Expression::Kind::literal || use.token->spelling != token.spelling) continue;
      entry->second = entry->second && ends_as_float(use);
    }
    return entry->second;
  }

  static bool ends_as_float(const Expression& literal) {
    using Kind = source::Type::Kind;
    const Expression* root = &literal;
    bool meets_float = false;
    for (; root->parent != nullptr && analysis::runs_in_double(*root->parent);
         root = root->parent) {
      for (const Expression* operand : root->parent->operands) {
        const bool may_be_double = operand->type.is(Kind::dependent) ||
                                   (operand->type.is_double() && !operand->is_constant &&
                                    !analysis::runs_in_double(*operand));
        if (may_be_double) return false;
        meets_float = meets_float || operand->type.is(Kind::float32);
      }
    }
    if (const auto* destination = analysis::destination_of(*root)) {
      return destination->type.kind == Kind::float32 ||
             (meets_float && destination->type.kind < Kind::dependent);
    }
    return meets_float || (root->parent != nullptr && root->parent->type.is(Kind::float32));
  }

  static std::string message(const Culprit& culprit, const std::string& subject) {
    return fmt::format("{}, so this {}expression runs in FP64", subject,
                       culprit.blame.region->from_floats ? "float " : "");
  }

  static model::Fix advice(const Culprit& culprit, const std::string& edit) {
    if (!fits_float(*culprit.cause.at)) return {"use a constant within the range of float"};
    return {culprit.blame.meets_floats
                ? edit + " if no instance of this code needs double precision"
                : "use integer arithmetic, or " + edit + " if the integers stay below 2^24"};
  }

  /// One operation with an exact constant rounds alike in both types, unless flags relax floats.
  static bool changes_results(const Culprit& culprit) {
    const Expression& root = *culprit.cause.root;
    if (culprit.cause.strength != DoubleCause::Strength::narrowable ||
        root.text().starts_with('/') || root.kind == Expression::Kind::conditional) {
      return true;
    }
    return std::ranges::any_of(culprit.kernel.flows(), [](const analysis::DataFlow* flow) {
      return std::ranges::any_of(flow->ptx().instructions,
                                 [](const auto& each) { return each.has("ftz"); });
    });
  }

  const analysis::ModuleFacts& module_;
  NarrowTypes types_;
  FindingSink& findings_;
  std::map<const source::Lexeme*, bool> float_only_;
};

void check(const analysis::ModuleFacts& module, FindingSink& findings) {
  LiteralCheck(module, findings).run();
}

}  // namespace

extern const Rule fp64_literal{{.name = "fp64-literal",
                                .level = model::Level::warning,
                                .summary = "A double literal pulls float arithmetic into FP64",
                                .explanation = explanation},
                               check};

}  // namespace ulpine::rules
