#include "nan/rewrite/function_rewriter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "support/error.hpp"
#include "support/text.hpp"

namespace ulpine::nan {
namespace {

using model::none;
using model::ptx::Instruction;
using model::ptx::Op;
using model::ptx::Operand;
using Kind = Check::Kind;

/// Longer segments take fewer tests, and keep more registers alive.
constexpr int most_registers = 24;
/// How far ahead the sum that takes a product is looked for.
constexpr std::uint32_t farthest_sum = 48;

int lanes_in(int bits, Format format) { return bits / width_of(format); }

bool reads(const Instruction& instruction, std::uint32_t variable) {
  return std::ranges::count(instruction.inputs, variable, &Operand::variable) > 0;
}

std::string literal_move(const std::string& to, const Operand& literal, int bits) {
  if (literal.kind == Operand::Kind::integer)
    return fmt::format("mov.b{} {}, {};\n", bits, to, literal.integer);
  if (bits == 64)
    return fmt::format("mov.b64 {}, {:#x};\n", to, std::bit_cast<std::uint64_t>(literal.number));
  return fmt::format("mov.b{} {}, {:#x};\n", bits, to,
                     std::bit_cast<std::uint32_t>(static_cast<float>(literal.number)));
}

/// The format of A and B. The opcode names D's type first, then theirs, unless wmma leaves it out.
Format factor_format(const Instruction& instruction) {
  using support::contains;
  const std::string_view opcode = instruction.opcode();
  if (contains(opcode, ".f64")) return Format::f64;
  return contains(opcode, ".tf32")   ? Format::f32
         : contains(opcode, ".bf16") ? Format::bf16
                                     : Format::f16;
}

support::Error not_understood(const Instruction& instruction) {
  return {fmt::format("ulpine does not know its instruction `{}`", instruction.opcode()), ""};
}

}  // namespace

FunctionRewriter::FunctionRewriter(const model::ptx::Function& function,
                                   std::vector<MathCall> calls, ModuleInProgress& module)
    : function_(function),
      calls_(std::move(calls)),
      values_(function, calls_),
      module_(module),
      first_value_(module.values),
      first_check_(module.rows.size()) {
  module.values += static_cast<ValueId>(function.variables.size());
  std::ranges::stable_sort(calls_, {}, &MathCall::anchor);
}

void FunctionRewriter::rewrite(std::uint32_t number) {
  number_ = number;
  const std::size_t declarations = module_.splices.size();
  module_.splices.push_back({function_.body + 1, 0, ""});
  auto call = calls_.begin();
  std::size_t last_end = function_.body + 1;
  for (index_ = 0; index_ < function_.instructions.size(); ++index_) {
    const bool is_long = segment_.registers() >= most_registers && index_ > last_fused_sum_;
    if (current().is_jump_target || is_long || segment_.slots() > Segment::most_slots)
      end_segment(last_end);
    for (; call != calls_.end() && call->anchor == index_; ++call) add_call(*call);
    add_tensor_results();
    add_instruction_checks();
    if (ends_segment(current())) end_segment(current().begin);
    last_end = current().end;
  }
  end_segment(last_end);
  if (most_slots_ > 0) module_.splices[declarations].text = Segment::declarations(most_slots_);
  for (const auto& [from, to] : values_.flows)
    module_.checks.flows.emplace_back(first_value_ + from, first_value_ + to);
  for (ValueId variable = 0; variable < values_.constant_as.size(); ++variable) {
    if (values_.constant_as[variable] != Format::none)
      module_.checks.constants.insert(first_value_ + variable);
  }
}

void FunctionRewriter::add_instruction_checks() {
  switch (values_.roles[index_]) {
    case Role::arithmetic:
    case Role::conversion:
      return add_operation();
    case Role::load:
      return add_load();
    case Role::store:
      add_store(Kind::store, current());
      return forget_results();
    case Role::handover:
      return add_handover();
    case Role::atomic:
      return add_atomic();
    case Role::tensor:
      return add_tensor();
    case Role::unknown:
      throw not_understood(current());
    default:
      return forget_results();
  }
}

void FunctionRewriter::add_call(const MathCall& call) {
  const MathDomain& domain = *call.domain;
  const int bits = width_of(domain.format);
  std::vector<Field> inputs;
  std::vector<Slot> slots;
  std::vector<std::pair<int, std::string>> arguments;
  for (const Operand& argument : call.arguments) {
    slots.push_back(inputs.emplace_back(input(argument, domain.format, bits)).slot);
    segment_.cover(slots.back());
    arguments.emplace_back(bits, segment_.name(slots.back()));
  }
  segment_.test_arguments(domain, slots);
  const Field value = made_up(domain.format, bits);
  segment_.call_when_fired(value.slot, domain.symbol(), arguments);
  model::SiteId site = current().site;
  for (const std::uint32_t index : call.instructions) {
    if (site == none) site = function_.instructions[index].site;
    for (const Operand& each : function_.instructions[index].results) {
      if (each.is_variable())
        module_.checks.flows.emplace_back(value.number.value, first_value_ + each.variable);
    }
  }
  add_check(Kind::call, domain.name, inputs, value, site);
}

// They are read where the program first reads them, since they arrive in the background.
void FunctionRewriter::add_tensor_results() {
  if (values_.roles[index_] == Role::unseen_tensor || current().is(Op::mov)) return;
  for (const Operand& operand : current().inputs) {
    if (!operand.is_variable() || slots_.contains(operand.variable)) continue;
    const std::uint32_t source = values_.tensor_source[operand.variable];
    const Format format = values_.made_as[operand.variable];
    if (source == none || format == Format::none) continue;
    const int bits = bits_of(operand, 32);
    Field field = input(operand, format, bits);
    segment_.test(field.slot, Test::nan_or_infinity);
    for (; field.shift + width_of(format) <= bits; field.shift += width_of(format))
      add_check(Kind::unseen_tensor, "mma", {}, field, function_.instructions[source].site);
  }
}

void FunctionRewriter::add_operation() {
  const Instruction& instruction = current();
  const bool converts = instruction.is(Op::cvt);
  const model::ptx::Type from = instruction.type();
  const model::ptx::Type to = instruction.destination_type();
  // Two floats may be converted into one packed result, the first into its upper half.
  const bool packs = converts && to.lanes > from.lanes;
  const std::size_t count = converts ? (packs ? to.lanes : 1) : instruction.inputs.size();
  if (instruction.results.size() != 1 || count == 0 || count > instruction.inputs.size() ||
      (!packs && count > most_inputs)) {
    throw not_understood(instruction);
  }
  const bool has_result = format_of(to) != Format::none;
  const auto is_made = [this](const Operand& operand) {
    return operand.is_variable() && values_.made_as[operand.variable] != Format::none;
  };
  if (!has_result && std::ranges::none_of(instruction.inputs, is_made)) return forget_results();

  std::vector<Field> inputs;
  for (std::size_t place = 0; place < count; ++place) {
    const Operand& operand = instruction.inputs[place];
    // In a mixed sum the last operand has the result's type.
    const model::ptx::Type type = !converts && place + 1 == count ? to : from;
    inputs.push_back(type.is_integer() ? integer_input(operand)
                                       : input(operand, format_of(type), type.width * type.lanes));
    if (type.is_integer()) continue;
    if (passes_on(instruction, place)) {
      segment_.cover(inputs.back().slot);
    } else if (is_made(operand)) {
      segment_.test(inputs.back().slot, Test::nan_or_infinity);
    }
  }
  forget_results();
  std::optional<Field> value;
  if (has_result) {
    const int bits = to.width * to.lanes;
    value = fusable_product(inputs, bits);
    if (!value) value = result(instruction.results[0], format_of(to), bits);
    segment_.test(value->slot, Test::nan_or_infinity);
  }
  for (int lane = 0; lane < (packs ? to.lanes : from.lanes); ++lane) {
    std::vector<Field> lane_inputs = packs ? std::vector{inputs[count - 1 - lane]} : inputs;
    for (Field& field : lane_inputs) field.shift = packs ? 0 : lane * from.width;
    if (value) value->shift = lane * to.width;
    add_check(Kind::operation, name_of(instruction), lane_inputs, value, instruction.site);
  }
}

void FunctionRewriter::add_load() {
  forget_results();
  const Format typed = format_of(current().destination_type());
  for (const Operand& operand : current().results) {
    if (!operand.is_variable()) continue;
    const Format format = typed != Format::none ? typed : values_.used_as[operand.variable];
    const int bits = bits_of(operand, 0);
    if (format == Format::none || lanes_in(bits, format) == 0) continue;
    Field field = result(operand, format, bits);
    segment_.test(field.slot, Test::nan);
    for (; field.shift < bits; field.shift += width_of(format))
      add_check(Kind::load, name_of(current()), {}, field, current().site);
  }
}

// No check may come between a call's arguments, so the first one checks them all.
void FunctionRewriter::add_handover() {
  const auto hands_over = [this](std::size_t index) {
    return index < values_.roles.size() && values_.roles[index] == Role::handover &&
           function_.instructions[index].is(Op::st);
  };
  if (index_ == 0 || !hands_over(index_ - 1)) {
    for (std::uint32_t index = index_; hands_over(index); ++index)
      add_store(Kind::handover, function_.instructions[index]);
  }
  forget_results();
}

void FunctionRewriter::add_store(Kind kind, const Instruction& store) {
  for (const Operand& operand : store.inputs) {
    const Format made =
        operand.is_variable() ? values_.made_as[operand.variable] : nan_format(store, operand);
    if (made == Format::none) continue;
    const Format typed = format_of(store.type());
    const Format format = typed != Format::none ? typed : made;
    const int bits = bits_of(operand, operand.is_variable() ? 0 : width_of(format));
    if (lanes_in(bits, format) == 0) continue;
    Field field = input(operand, format, bits);
    segment_.test(field.slot, Test::nan_or_infinity);
    for (; field.shift < bits; field.shift += width_of(format))
      add_check(kind, name_of(store), {field}, std::nullopt, store.site);
  }
}

// The sum is made in memory, so it is made again from the old value that the instruction returns.
void FunctionRewriter::add_atomic() {
  const Instruction& instruction = current();
  const model::ptx::Type type = instruction.type();
  const Format format = format_of(type);
  const int bits = type.width * type.lanes;
  std::vector<Field> terms;
  for (const Operand& operand : instruction.inputs) {
    if (operand.place == (instruction.is(Op::atom) ? 2 : 1))
      terms.push_back(input(operand, format, bits));
  }
  forget_results();
  std::vector<Field> olds;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < terms.size(); ++index) {
    const bool is_returned =
        index < instruction.results.size() && bits_of(instruction.results[index], 0) != 0;
    if (instruction.is(Op::atom) && !is_returned) throw not_understood(instruction);
    olds.push_back(is_returned ? result(instruction.results[index], format, bits)
                               : Field{segment_.add_slot(bits, format), {none, format}});
    names.push_back(segment_.name(olds.back().slot));
  }
  if (instruction.is(Op::red)) {
    std::string text;
    for (const std::string& name : names) text += fmt::format("mov.b{} {}, 0;\n", bits, name);
    const std::string_view opcode = instruction.opcode();
    const std::string list = fmt::format("{}", fmt::join(names, ", "));
    text += fmt::format("{}atom{} {}, {};", instruction.guard(), opcode.substr(3),
                        names.size() > 1 ? "{" + list + "}" : list,
                        instruction.text.substr(instruction.guard().size() + opcode.size()));
    module_.splices.push_back({instruction.begin, instruction.end - instruction.begin, text});
  }
  for (std::size_t index = 0; index < terms.size(); ++index) {
    std::vector<Field> inputs{olds[index], terms[index]};
    Field sum = made_up(format, bits);
    // Before sm_90, bfloat16 has no addition, nor any such atomic.
    segment_.derive(sum.slot,
                    fmt::format("add.rn.{}f{}{} {}, {}, {};\n", format == Format::bf16 ? "b" : "",
                                type.width, type.lanes > 1 ? "x2" : "", segment_.name(sum.slot),
                                names[index], segment_.name(terms[index].slot)));
    segment_.test(sum.slot, Test::nan_or_infinity);
    segment_.cover(terms[index].slot);
    for (; sum.shift < bits; inputs[0].shift = inputs[1].shift = sum.shift += type.width)
      add_check(Kind::atomic, "add", inputs, sum, instruction.site);
  }
}

// A result depends on factors that other threads hold, so the warp's largest stands for them all.
void FunctionRewriter::add_tensor() {
  const Instruction& instruction = current();
  const Format factors = factor_format(instruction);
  const Format sums = format_of(instruction.destination_type());
  const int bits = sums == Format::f64 ? 64 : 32;
  const Field largest = made_up(factors, 64);
  const std::string name = segment_.name(largest.slot);
  segment_.when_fired(fmt::format("mov.b64 {}, 0;\n", name));
  std::vector<Field> addends;
  for (const Operand& operand : instruction.inputs) {
    const Field field = input(operand, operand.place == 3 ? sums : factors, bits);
    if (operand.place == 3) {
      addends.push_back(field);
      continue;
    }
    if (field.number.value != none)
      module_.checks.flows.emplace_back(field.number.value, largest.number.value);
    segment_.when_fired(
        fmt::format("cvt.u64.u{} %ulpine_spare64, {};\n", bits, segment_.name(field.slot)));
    segment_.call_when_fired(
        largest.slot, "ulpine_nan_largest",
        {{64, name}, {64, "%ulpine_spare64"}, {32, std::to_string(width_of(factors))}});
  }
  if (addends.size() != instruction.results.size()) throw not_understood(instruction);
  forget_results();
  segment_.keep_warp_together();
  for (std::size_t index = 0; index < addends.size(); ++index) {
    Field sum = result(instruction.results[index], sums, bits);
    segment_.test(sum.slot, Test::nan_or_infinity);
    segment_.cover(addends[index].slot);
    for (; sum.shift < bits; addends[index].shift = sum.shift += width_of(sums))
      add_check(Kind::tensor, "mma", {largest, addends[index]}, sum, instruction.site);
  }
}

void FunctionRewriter::add_check(Kind kind, std::string_view operation,
                                 const std::vector<Field>& inputs,
                                 const std::optional<Field>& result, model::SiteId site) {
  const auto lane_of = [](const Field& field, bool is_counted) {
    return Lane{field.slot, field.number.format, static_cast<std::uint8_t>(field.shift),
                is_counted};
  };
  Check check{kind, std::string(operation), number_, site};
  Row row;
  for (const Field& field : inputs) {
    row.lanes[check.inputs.size()] = lane_of(field, false);
    check.inputs.push_back(field.number);
  }
  if (result) {
    row.lanes[most_inputs] = lane_of(*result, kind != Kind::load && kind != Kind::unseen_tensor);
    check.result = result->number;
  }
  module_.rows.push_back(row);
  module_.checks.checks.push_back(std::move(check));
}

FunctionRewriter::Field FunctionRewriter::input(const Operand& operand, Format format, int bits) {
  // Where the instruction is skipped its slots hold zeros, so it shares none.
  if (const auto known = slots_.find(operand.variable);
      known != slots_.end() && known->second.contains(format) && current().guard().empty()) {
    return {known->second[format], {first_value_ + operand.variable, format}};
  }
  return copied(operand, format, bits, current().begin);
}

FunctionRewriter::Field FunctionRewriter::result(const Operand& operand, Format format, int bits) {
  return copied(operand, format, bits, current().end);
}

FunctionRewriter::Field FunctionRewriter::copied(const Operand& operand, Format format, int bits,
                                                 std::size_t offset) {
  const int own_bits = bits_of(operand, bits);
  const Slot slot = segment_.add_slot(own_bits, format, operand.is_variable());
  const std::string name = segment_.name(slot);
  const std::string_view guard = current().guard();
  std::string code(guard.empty() ? "" : fmt::format("mov.b{} {}, 0;\n{}", own_bits, name, guard));
  code += operand.is_variable() ? fmt::format("mov.b{} {}, {};\n", own_bits, name,
                                              function_.variables[operand.variable].name)
                                : literal_move(name, operand, own_bits);
  module_.splices.push_back({offset, 0, code});
  if (!operand.is_variable()) return {slot, {none, format}};
  if (guard.empty()) slots_[operand.variable][format] = slot;
  return {slot, {first_value_ + operand.variable, format}};
}

FunctionRewriter::Field FunctionRewriter::made_up(Format format, int bits) {
  return {segment_.add_slot(bits, format, false), {module_.values++, format}};
}

FunctionRewriter::Field FunctionRewriter::integer_input(const Operand& operand) {
  const model::ptx::Type type = current().type();
  const Field integer = copied(operand, Format::none, type.width, current().begin);
  const Field field = made_up(Format::f32, 32);
  segment_.when_fired(fmt::format(
      "cvt.rn.f32.{}{} {}, {};\n", type.kind == model::ptx::Type::Kind::signed_integer ? 's' : 'u',
      type.width, segment_.name(field.slot), segment_.name(integer.slot)));
  return field;
}

std::optional<FunctionRewriter::Field> FunctionRewriter::fusable_product(
    const std::vector<Field>& factors, int bits) {
  const Operand& product = current().results[0];
  if (!is_loose_product(current()) || factors.size() != 2 || !product.is_variable())
    return std::nullopt;
  module_.checks.has_loose_products = true;
  const std::vector<Instruction>& code = function_.instructions;
  std::uint32_t sum = none;
  for (std::uint32_t next = index_ + 1; next < code.size() && next <= index_ + farthest_sum;
       ++next) {
    if (code[next].is_jump_target || ends_segment(code[next])) break;
    if (code[next].is({Op::add, Op::sub}) && reads(code[next], product.variable)) sum = next;
  }
  if (sum == none || !current().guard().empty()) return std::nullopt;
  last_fused_sum_ = std::max(last_fused_sum_, sum);
  const Format format = factors[0].number.format;
  const Slot slot = slots_[product.variable][format] = segment_.add_slot(bits, format, false);
  segment_.derive(
      slot, fmt::format("mul.rn{} {}, {}, {};\n", current().opcode().substr(3), segment_.name(slot),
                        segment_.name(factors[0].slot), segment_.name(factors[1].slot)));
  return Field{slot, {first_value_ + product.variable, format}};
}

int FunctionRewriter::bits_of(const Operand& operand, int otherwise) const {
  const int bits = operand.is_variable() ? function_.variables[operand.variable].bits : 0;
  return bits == 16 || bits == 32 || bits == 64 ? bits : otherwise;
}

const Instruction& FunctionRewriter::current() const { return function_.instructions[index_]; }

void FunctionRewriter::forget_results() {
  for (const Operand& operand : current().results) slots_.erase(operand.variable);
}

void FunctionRewriter::end_segment(std::size_t offset) {
  if (first_check_ < module_.rows.size())
    module_.splices.push_back({offset, 0, segment_.finish(first_check_, module_.rows.size())});
  most_slots_ = std::max(most_slots_, segment_.slots());
  first_check_ = module_.rows.size();
  segment_ = {};
  slots_.clear();
}

}  // namespace ulpine::nan
