#include "nan/rewrite/values.hpp"

#include <cmath>
#include <numeric>

namespace ulpine::nan {
namespace {

using model::none;
using model::ptx::Instruction;
using model::ptx::Op;
using model::ptx::Operand;
using Edges = std::vector<std::vector<std::uint32_t>>;

/// Gives each blank mark that of a variable with an edge to it.
template <class Mark>
void spread(std::vector<Mark>& marks, Mark blank, const Edges& edges) {
  std::vector<std::uint32_t> waiting(marks.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  for (std::size_t next = 0; next < waiting.size(); ++next) {
    const Mark mark = marks[waiting[next]];
    if (mark == blank) continue;
    for (const std::uint32_t to : edges[waiting[next]]) {
      if (marks[to] != blank) continue;
      marks[to] = mark;
      waiting.push_back(to);
    }
  }
}

template <class Mark>
void mark_all(const std::vector<Operand>& operands, Mark mark, std::vector<Mark>& marks) {
  for (const Operand& operand : operands) {
    if (operand.is_variable()) marks[operand.variable] = mark;
  }
}

/// Whether the bits of the inputs stay numbers of the same format.
bool keeps_format(const Instruction& instruction) {
  return instruction.is(Op::selp) || (instruction.is(Op::mov) && instruction.inputs.size() == 1);
}

/// The `constant_as` of each variable.
std::vector<Format> find_constants(const model::ptx::Function& function, const Values& values) {
  std::vector<Format> formats(function.variables.size());
  Edges onward(formats.size());
  for (std::size_t index = 0; index < function.instructions.size(); ++index) {
    const Instruction& instruction = function.instructions[index];
    // Bits that are masked or shifted may be any number afterwards.
    if (values.roles[index] != Role::flow ||
        !(instruction.is({Op::mov, Op::selp, Op::shfl}) || instruction.has_real_type())) {
      continue;
    }
    for (const Operand& result : instruction.results) {
      if (!result.is_variable()) continue;
      for (const Operand& input : instruction.inputs) {
        if (input.is_variable()) onward[input.variable].push_back(result.variable);
        const Format format = nan_format(instruction, input, values.used_as[result.variable]);
        if (format != Format::none) formats[result.variable] = format;
      }
    }
  }
  spread(formats, Format::none, onward);
  return formats;
}

}  // namespace

Format nan_format(const Instruction& instruction, const Operand& operand, Format used_as) {
  using enum Operand::Kind;
  if (operand.kind != integer) {
    if (!std::isnan(operand.number)) return Format::none;
    return operand.kind == float32 ? Format::f32 : Format::f64;
  }
  const auto bits = static_cast<std::uint64_t>(operand.integer);
  if (used_as != Format::none)
    return magnitude(bits, width_of(used_as)) > infinity_bits(used_as) ? used_as : Format::none;
  const int width = instruction.type().width;
  if (width == 32 && bits == 0x7fc0'0000) return Format::f32;
  return width == 64 && magnitude(bits, 64) == 0x7ff8'0000'0000'0000 ? Format::f64 : Format::none;
}

Values::Values(const model::ptx::Function& function, const std::vector<MathCall>& calls)
    : made_as(function.variables.size()),
      used_as(function.variables.size()),
      tensor_source(function.variables.size(), none) {
  const std::vector<Instruction>& code = function.instructions;
  for (const Instruction& instruction : code)
    roles.push_back(role_of(instruction, function.is_kernel));
  for (const MathCall& call : calls) {
    for (const std::uint32_t index : call.instructions) {
      roles[index] = Role::flow;
      mark_all(code[index].results, call.domain->format, made_as);
    }
  }
  Edges onward(function.variables.size());
  Edges back(onward);
  Edges copies(onward);
  for (std::uint32_t index = 0; index < code.size(); ++index) {
    const Instruction& instruction = code[index];
    const Role role = roles[index];
    const Format made = format_of(instruction.destination_type());
    if (role != Role::flow && role != Role::none && role != Role::load && made != Format::none)
      mark_all(instruction.results, made, made_as);
    if (role == Role::unseen_tensor) mark_all(instruction.results, index, tensor_source);
    if (const Format used = format_of(instruction.type());
        used != Format::none && role != Role::tensor && role != Role::unseen_tensor) {
      mark_all(instruction.inputs, used, used_as);
    }
    if (role != Role::flow) continue;
    for (const Operand& input : instruction.inputs) {
      for (const Operand& result : instruction.results) {
        if (!input.is_variable() || !result.is_variable()) continue;
        if (function.variables[input.variable].bits == 1 ||
            function.variables[result.variable].bits == 1) {
          continue;
        }
        flows.emplace_back(input.variable, result.variable);
        onward[input.variable].push_back(result.variable);
        if (keeps_format(instruction)) back[result.variable].push_back(input.variable);
        if (instruction.is(Op::mov)) copies[input.variable].push_back(result.variable);
      }
    }
  }
  spread(used_as, Format::none, back);
  spread(tensor_source, none, copies);
  constant_as = find_constants(function, *this);
  for (std::size_t variable = 0; variable < made_as.size(); ++variable) {
    if (made_as[variable] != Format::none) continue;
    made_as[variable] = tensor_source[variable] != none ? used_as[variable] : constant_as[variable];
  }
  spread(made_as, Format::none, onward);
}

}  // namespace ulpine::nan
