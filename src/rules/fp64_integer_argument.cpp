#include <fmt/core.h>

#include <algorithm>

#include "rules/fp64_findings.hpp"
#include "support/text.hpp"

namespace ulpine::rules {
namespace {

constexpr std::string_view explanation = R"(
Since C++11, a math function with an integer argument is computed in double,
whatever the type of its other argument.

    y = pow(x, n);          // the whole double routine
    y = pow(x, float(n));   // the float routine
    y = ulpine::pown(x, n); // a few float multiplies

The same holds for sqrt(n), fmax(x, 0) and the others.

The fix can change the result: CUDA's float routines are good to a few ULP.
)";

using source::Expression;

/// Whether `argument` is plain digits, written next to the name of the function.
bool takes_suffix(const Expression& argument) {
  const std::string_view text = argument.text();
  return argument.kind == Expression::Kind::literal && argument.token->spelling->file != nullptr &&
         argument.token->use == argument.parent->token->use &&
         std::ranges::all_of(text, support::is_digit) && (text == "0" || text[0] != '0');
}

model::Fix fix_for(const Expression& argument, const std::optional<std::string>& type) {
  const std::string name = type.value_or("float");
  model::Fix fix{"write " + code(fmt::format("{}({})", name, argument.spelled())), true,
                 cast_edits(argument, name)};
  if (name == "float" && takes_suffix(argument)) {
    const std::string literal = fmt::format("{}.0f", argument.text());
    fix = {"write " + code(literal), true, {{argument.token->location(), literal}}};
  }
  if (!type) fix = {fix.title + " if float is precise enough"};
  return fix;
}

void check(const analysis::ModuleFacts& module, FindingSink& findings) {
  const NarrowTypes types(module);
  for (const Culprit& culprit : culprits(module, analysis::DoubleCause::Kind::integer_argument)) {
    const Expression& argument = *culprit.cause.at;
    report(culprit,
           {.location = argument.location(),
            .message = fmt::format("{} is an integer, so {} runs in FP64", code(argument.spelled()),
                                   code(argument.parent->text())),
            .fix = fix_for(argument, types.for_expression_of(culprit))},
           findings);
  }
}

}  // namespace

extern const Rule fp64_integer_argument{
    {.name = "fp64-integer-argument",
     .level = model::Level::warning,
     .summary = "An integer argument selects a math function's double version",
     .explanation = explanation},
    check};

}  // namespace ulpine::rules
