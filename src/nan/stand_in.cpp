#include "nan/stand_in.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <set>

#include "cuda/formats/cubin.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace ulpine::nan {
namespace {

constexpr std::string_view too_many_registers =
    "a kernel that is linked with it would take too many registers";

/// The functions whose chains of calls may never end, as far as the PTX tells.
std::set<std::string> recursive_functions(const model::Module& module) {
  std::map<std::string, std::set<std::string>> callees;
  for (const model::ptx::Function& function : module.ptx) {
    for (const model::ptx::Instruction& instruction : function.instructions) {
      if (function.is_kernel || instruction.callee.empty()) continue;
      const bool is_indirect = instruction.callee.starts_with('%');
      callees[function.symbol].insert(is_indirect ? function.symbol : instruction.callee);
    }
  }
  const auto always_ends = [&](const auto& caller) {
    return std::ranges::none_of(caller.second,
                                [&](const std::string& each) { return callees.contains(each); });
  };
  while (std::erase_if(callees, always_ends) > 0) continue;
  std::set<std::string> symbols;
  for (const auto& [symbol, ignored] : callees) symbols.insert(symbol);
  return symbols;
}

}  // namespace

StandInBuilder::StandInBuilder(const ModuleImage& image, int gpu)
    : image_(image),
      architecture_{gpu, image.module.architecture.variant},
      registers_(image.registers) {
  if (image.has_exact_registers) return;
  for (const model::Function& function : formats::read_cubin(plain().cubin).functions) {
    if (!function.resources) continue;
    const std::uint32_t count = function.resources->registers;
    std::uint32_t& known = registers_.try_emplace(function.symbol, count).first->second;
    known = std::min(known, count);
  }
}

StandIn StandInBuilder::make(const std::vector<std::string>& ptx) {
  Assembled checked = build_checked(ptx);
  if (!std::ranges::includes(exports_of(checked.cubin), image_.exports))
    throw support::Error("it is linked with code that has no PTX", "");
  const std::uint32_t growth = stack_growth(checked);
  return {std::move(checked.cubin), growth};
}

Assembled StandInBuilder::build(const std::vector<std::string>& ptx,
                                std::uint32_t most_registers) const {
  return image_.is_linked
             ? assemble_and_link(ptx, image_.machine_code, architecture_, most_registers)
             : assemble(ptx.at(0), architecture_);
}

/// A function is compiled apart from callers in other units, and may take more registers than they
/// have. A lower limit mends that, but slows every function.
Assembled StandInBuilder::build_checked(const std::vector<std::string>& ptx) const {
  constexpr std::array<std::uint32_t, 3> limits{0, 64, 32};
  for (std::size_t attempt = 0;; ++attempt) {
    try {
      Assembled checked = build(ptx, limits[attempt]);
      require_room_in_unchecked_kernels(checked);
      return checked;
    } catch (const support::Error& error) {
      const bool lacks_registers =
          support::contains(error.what(), "regcount") || error.what() == too_many_registers;
      if (!image_.is_linked || !lacks_registers || attempt + 1 == limits.size()) throw;
    }
  }
}

const Assembled& StandInBuilder::plain() {
  if (plain_) return *plain_;
  std::vector<std::string> ptx;
  std::ranges::transform(image_.units, std::back_inserter(ptx), &Unit::ptx);
  return plain_.emplace(build(ptx, 0));
}

/// nvlink gives a kernel as many registers as its callees take, unless its PTX sets a limit.
void StandInBuilder::require_room_in_unchecked_kernels(const Assembled& linked) const {
  const std::set<std::string>& unchecked = image_.machine_code_functions;
  if (unchecked.empty()) return;
  for (const model::Function& function : formats::read_cubin(linked.cubin).functions) {
    if (!function.is_kernel || !unchecked.contains(function.symbol)) continue;
    const auto before = registers_.find(function.symbol);
    if (function.resources && before != registers_.end() &&
        function.resources->registers > register_limit(before->second, false)) {
      throw support::Error(std::string(too_many_registers), "");
    }
  }
}

/// The driver sizes the stack by itself, except for recursion.
std::uint32_t StandInBuilder::stack_growth(const Assembled& checked) {
  constexpr std::uint32_t return_address_bytes = 8;
  const std::set<std::string> recursive = recursive_functions(image_.module);
  if (recursive.empty()) return 1;
  std::uint32_t growth = 1;
  for (const auto& [symbol, bytes] : checked.frames) {
    if (!recursive.contains(symbol)) continue;
    for (auto [each, end] = plain().frames.equal_range(symbol); each != end; ++each) {
      const std::uint32_t before = std::max(each->second, return_address_bytes);
      growth = std::max(growth, (bytes + before - 1) / before);
    }
  }
  // The frames of the kernel and of the last callees grow too.
  return growth + 1;
}

}  // namespace ulpine::nan
