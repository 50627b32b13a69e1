#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/rule.hpp"

namespace ulpine::rules {

/// A cause, with the instructions that it is blamed for.
struct Culprit {
  const analysis::KernelFacts& kernel;
  const analysis::Fp64Blame& blame;
  const analysis::DoubleCause& cause;
};

[[nodiscard]] std::vector<Culprit> culprits(const analysis::ModuleFacts& module,
                                            analysis::DoubleCause::Kind kind);

/// Completes `finding` with the culprit's cost and lines, and adds it.
void report(const Culprit& culprit, model::Finding finding, FindingSink& findings);

/// Chooses the type into which an edit may turn a double.
class NarrowTypes {
 public:
  explicit NarrowTypes(const analysis::ModuleFacts& module);

  /// `float`, an alias of it, or a template's type parameter, which keeps a double instance double.
  /// Nothing if an edit could take precision from code that needs it.
  [[nodiscard]] std::optional<std::string> for_expression_of(const Culprit& culprit) const;

 private:
  std::set<model::SourceLine> lines_with_real_doubles_;
};

/// The edits that write `type(...)` around an expression. Empty where macros prevent that.
[[nodiscard]] std::vector<model::Edit> cast_edits(const source::Expression& expression,
                                                  const std::string& type);

/// Text from the source between backquotes, cut short if it is long.
[[nodiscard]] std::string code(std::string_view text);

}  // namespace ulpine::rules
