#include "rules/fp64_findings.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace ulpine::rules {
namespace {

using source::Expression;
using source::Type;
using support::contains;

/// The types of the operands that the double expression widens.
void add_operand_types(const Expression& expression, std::vector<Type>& types) {
  for (const Expression* operand : expression.operands) {
    if (!operand->type.is_double()) {
      types.push_back(operand->type);
    } else if (analysis::runs_in_double(*operand) || operand->kind == Expression::Kind::cast) {
      add_operand_types(*operand, types);
    }
  }
}

}  // namespace

std::vector<Culprit> culprits(const analysis::ModuleFacts& module,
                              analysis::DoubleCause::Kind kind) {
  std::vector<Culprit> found;
  for (const analysis::KernelFacts& kernel : module.kernels()) {
    for (const analysis::Fp64Blame& blame : kernel.fp64()) {
      for (const analysis::DoubleCause& cause : blame.causes) {
        if (cause.kind == kind) found.push_back({kernel, blame, cause});
      }
    }
  }
  return found;
}

void report(const Culprit& culprit, model::Finding finding, FindingSink& findings) {
  finding.costs = {culprit.blame.cost};
  std::ranges::copy(culprit.cause.root->statement->lines, std::back_inserter(finding.lines));
  findings.add(std::move(finding), &culprit.blame);
}

NarrowTypes::NarrowTypes(const analysis::ModuleFacts& module) {
  for (const analysis::KernelFacts& kernel : module.kernels()) {
    for (const analysis::Fp64Blame& blame : kernel.fp64()) {
      if (blame.verdict != analysis::Fp64Blame::Verdict::intended) continue;
      lines_with_real_doubles_.insert(kernel.sites().line_of(blame.site));
    }
  }
}

std::optional<std::string> NarrowTypes::for_expression_of(const Culprit& culprit) const {
  const Expression& root = *culprit.cause.root;
  const analysis::Fp64Region& region = *culprit.blame.region;
  // A float holds only 24 bits of an integer.
  if (!culprit.blame.meets_floats) return std::nullopt;

  std::vector<Type> types;
  add_operand_types(root, types);
  const auto has = [&types](Type::Kind kind) {
    return std::ranges::any_of(types, [kind](const Type& type) { return type.is(kind); });
  };
  const bool has_integer_operand = has(Type::Kind::integer);
  const source::Declaration* destination = analysis::destination_of(root);
  if (destination != nullptr && !has(Type::Kind::float32)) {
    types.push_back({destination->type.kind, destination->type.name});
  }
  const source::Declaration* function = root.statement->function;
  const bool is_in_template = function != nullptr && !function->dependent_names.empty();
  for (const Type& type : types) {
    if (!type.is(Type::Kind::dependent)) continue;
    // In an instance for an integer or a half, the cast would ruin the constant.
    const std::string& kernel = culprit.kernel.name();
    const bool is_float_instance = (has_integer_operand || !region.from_integers) &&
                                   !region.to_integers && !contains(kernel, "half") &&
                                   !contains(kernel, "Half") && !contains(kernel, "loat16");
    if (!is_in_template || !is_float_instance ||
        std::ranges::count(function->dependent_names, type.name) == 0) {
      return std::nullopt;
    }
    return std::string(type.name);
  }
  const auto has_real_doubles = [this](const auto& line) {
    return lines_with_real_doubles_.contains(line);
  };
  if (is_in_template &&
      (has(Type::Kind::unknown) || std::ranges::any_of(root.statement->lines, has_real_doubles))) {
    return std::nullopt;
  }
  for (const Type& type : types) {
    if (type.is(Type::Kind::float32) && !type.name.empty()) return std::string(type.name);
  }
  return "float";
}

std::vector<model::Edit> cast_edits(const Expression& expression, const std::string& type) {
  const auto span = expression.span();
  if (!span) return {};
  return {{span->file->location_of(span->text.substr(0, 0)), type + "("},
          {span->file->location_of(span->text.substr(span->text.size())), ")"}};
}

std::string code(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::size_t end = 0;
  while (end < std::min(text.size(), longest)) {
    end += std::max<std::size_t>(1, support::utf8_length(text.substr(end)));
  }
  return "`" + support::as_utf8(text.substr(0, end)) + (end < text.size() ? "...`" : "`");
}

}  // namespace ulpine::rules
