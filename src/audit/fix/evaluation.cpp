#include "audit/fix/evaluation.hpp"

#include <fmt/format.h>

#include <cfloat>
#include <cmath>
#include <map>

namespace ulpine::audit {
namespace {

using Kind = source::Expression::Kind;
constexpr std::size_t nowhere = SIZE_MAX;

double as_float(double value) {
  // Past this, a value rounds to infinity, and the conversion would be undefined.
  constexpr double limit = 0x1.ffffffp127;
  return std::fabs(value) >= limit ? std::copysign(HUGE_VAL, value) : static_cast<float>(value);
}

double as_type(double value, const ValueType& type) {
  return type.is_float() ? as_float(value) : type.is_integer() ? std::trunc(value) : value;
}

/// One choice of a computation's inputs.
class Trial {
 public:
  Trial(const Instance& instance, std::size_t sample) : instance_(instance), sample_(sample) {}

  /// Makes the choice or the minimum above `node` pick it.
  std::size_t forced = nowhere;
  /// The input to move by a rounding error.
  std::string nudged;
  /// The inputs that were read, by their code.
  std::map<std::string, double> inputs;

  Outcome value_of(std::size_t index) {
    const Instance::Node& node = instance_.nodes[index];
    const auto operands = instance_.operands(index);
    if (node.samples != nullptr) return (*node.samples)[sample_];
    if (operands.empty()) {
      const double value = as_type(input(index), node.before);
      return {value, as_type(value, node.after)};
    }
    std::array<double, 3> before{};
    std::array<double, 3> after{};
    // An edited node does its own operation as it did, and then converts the result.
    const ValueType& working = node.is_edited ? node.before : node.after;
    const bool is_cast = instance_.expression(index).kind == Kind::cast;
    for (std::size_t at = 0; at < operands.size(); ++at) {
      const Outcome operand = value_of(operands[at]);
      before[at] = as_type(operand.before, node.before);
      after[at] = as_type(operand.after, is_cast ? node.after : working);
    }
    return {as_type(operate(index, before), node.before),
            as_type(operate(index, after), node.after)};
  }

 private:
  double input(std::size_t index) {
    const Instance::Node& node = instance_.nodes[index];
    if (node.range.low == node.range.high) return node.range.low;
    // No two of these are related, so that inputs cancel only by chance.
    constexpr double ordinary[] = {1,   3.7,  0.37, 2.3,  0.61, 1.3, 0.83,
                                   1.7, 0.47, 2.9,  0.71, 1.9,  1.1};
    const std::string name = instance_.quoted(index);
    double value = ordinary[(sample_ + 5 * inputs.size()) % std::size(ordinary)];
    if (node.before.is_integer()) value = std::ceil(3 * value);
    if (value < node.range.low || value > node.range.high) {
      const double low = std::max(node.range.low, std::min(node.range.high, 0.0) - 4);
      value = low + (std::min(node.range.high, low + 4) - low) * std::fmod(value * 0.237, 1);
    }
    value = inputs.try_emplace(name, as_type(value, node.before)).first->second;
    return name == nudged && !node.before.is_integer() ? value * (1 + 2 * FLT_EPSILON) : value;
  }

  [[nodiscard]] double operate(std::size_t index, const std::array<double, 3>& values) const {
    const auto [x, y, z] = values;
    const source::Expression& expression = instance_.expression(index);
    const auto operands = instance_.operands(index);
    if (const auto at = std::ranges::find(operands, forced); at != operands.end()) {
      return values[at - operands.begin()];
    }
    if (const MathFunction* function = instance_.computation.nodes[index].function) {
      return function->evaluate(x, y, z);
    }
    const std::string_view mark = expression.text();
    if (expression.kind == Kind::conditional) return values[sample_ % 2];
    if (expression.kind != Kind::binary) return expression.is(Kind::unary, "-") ? -x : x;
    return mark == "+" ? x + y : mark == "-" ? x - y : mark == "*" ? x * y : x / y;
  }

  const Instance& instance_;
  std::size_t sample_;
};

/// The constants that a choice, a minimum or a maximum below `root` may pick.
std::vector<std::size_t> limits_below(const Instance& instance, std::size_t root) {
  std::vector<std::size_t> limits;
  for (std::size_t index = instance.computation.nodes[root].first; index <= root; ++index) {
    const MathFunction* function = instance.computation.nodes[index].function;
    if (instance.expression(index).kind != Kind::conditional &&
        (function == nullptr || function->nature != MathFunction::Nature::selection)) {
      continue;
    }
    for (const std::size_t operand : instance.operands(index)) {
      if (instance.is_constant(operand)) limits.push_back(operand);
    }
  }
  return limits;
}

/// Whether the two sides differ by more than rounding the inputs and each step explains.
bool has_lost_digits(Trial& trial, std::size_t node, const Outcome& outcome) {
  constexpr double rounding_of_steps = 32 * FLT_EPSILON;
  constexpr double rounding_of_inputs = 4;
  const double before = as_float(outcome.before);
  if (before == as_float(outcome.after)) return false;
  double explained = FLT_MIN + rounding_of_steps * std::fabs(before);
  for (const auto& [name, value] : std::map(trial.inputs)) {
    trial.nudged = name;
    explained += rounding_of_inputs * std::fabs(trial.value_of(node).before - outcome.before);
  }
  return !(std::fabs(outcome.after - before) <= explained);
}

}  // namespace

std::string float_text(double value) {
  return fmt::format("{}", static_cast<float>(as_float(value)));
}

Outcome constant_value(const Instance& instance, std::size_t node) {
  return Trial(instance, 0).value_of(node);
}

Samples sampled(const Instance& instance, std::size_t node) {
  Samples samples;
  for (std::size_t sample = 0; sample < samples.size(); ++sample) {
    samples[sample] = Trial(instance, sample).value_of(node);
  }
  return samples;
}

std::optional<std::string> example_of_lost_digits(const Instance& instance, std::size_t node) {
  std::vector<std::size_t> choices{nowhere};
  std::ranges::copy(limits_below(instance, node), std::back_inserter(choices));
  for (const std::size_t forced : choices) {
    std::size_t valid = 0;
    std::vector<std::string> examples;
    for (std::size_t sample = 0; sample < Samples().size(); ++sample) {
      Trial trial(instance, sample);
      trial.forced = forced;
      const Outcome outcome = trial.value_of(node);
      if (!std::isfinite(as_float(outcome.before))) continue;
      ++valid;
      if (!has_lost_digits(trial, node, outcome)) continue;
      std::vector<std::string> given;
      given.reserve(trial.inputs.size());
      for (const auto& [name, value] : trial.inputs)
        given.push_back(name + " is " + float_text(value));
      if (forced != nowhere) given = {instance.quoted(forced) + " is chosen"};
      examples.push_back(fmt::format("{}it gives {} in place of {}",
                                     given.empty() ? "" : "where " + support::listed(given) + ", ",
                                     float_text(outcome.after), float_text(outcome.before)));
    }
    if (!examples.empty() && 4 * examples.size() >= valid) return examples[0];
  }
  return std::nullopt;
}

}  // namespace ulpine::audit
