#include "nan/rewrite/rewriter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

#include "nan/rewrite/function_rewriter.hpp"
#include "nan/rewrite/ptx_header.hpp"
#include "support/error.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace ulpine::nan {
namespace {

using model::ptx::Function;

/// The rare paths of CUDA's math functions and of ulpine's, which are judged with their calls.
bool is_inside_math(const Function& function) {
  return !function.is_kernel && (function.symbol.starts_with("__internal_") ||
                                 (support::contains(function.symbol, "6ulpine") &&
                                  support::contains(function.symbol, "6detail")));
}

constexpr std::uint32_t registers_for_largest_block = 64;

std::uint32_t limit_of(const Function& kernel, const RewriteOptions& options) {
  const auto known = options.registers.find(kernel.symbol);
  if (known == options.registers.end()) return registers_for_largest_block;
  return register_limit(known->second, std::ranges::any_of(kernel.variables, [](const auto& each) {
                          return each.name.starts_with("%envreg");
                        }));
}

template <class Table>
std::string as_words(const Table* table, std::size_t count) {
  std::vector<std::uint64_t> words(count * sizeof(Table) / sizeof(std::uint64_t));
  std::memcpy(words.data(), table, count * sizeof(Table));
  return fmt::format("[{}] = {{{:#x}}};\n", words.size(), fmt::join(words, ", "));
}

std::pair<long, long> version_numbers(const std::string& version) {
  return {std::strtol(version.c_str(), nullptr, 10),
          std::strtol(version.c_str() + version.find('.') + 1, nullptr, 10)};
}

std::string header_text(const PtxHeader& header, const Prelude& prelude) {
  const auto target = model::Architecture::parse(header.target);
  return fmt::format(".version {}\n.target {}\n.address_size 64\n",
                     std::ranges::max(header.version, prelude.version(), {}, version_numbers),
                     target && target->number < oldest_target ? fmt::format("sm_{}", oldest_target)
                                                              : header.target);
}

/// The module's first unit defines them for the others.
std::string tables(std::vector<Row> rows, const ModuleSettings& settings) {
  // PTX has no empty arrays.
  if (rows.empty()) rows.emplace_back();
  return fmt::format(
      ".visible .global .align 16 .b64 ulpine_nan_rows{}"
      ".visible .global .align 8 .b64 ulpine_nan_settings{}"
      ".visible .global .align 8 .b8 ulpine_nan_states[{}];\n",
      as_words(rows.data(), rows.size()), as_words(&settings, 1), rows.size() * sizeof(CheckState));
}

constexpr const char* table_declarations =
    ".extern .global .align 16 .b64 ulpine_nan_rows[];\n"
    ".extern .global .align 8 .b64 ulpine_nan_settings[];\n"
    ".extern .global .align 8 .b8 ulpine_nan_states[];\n";

/// Takes back all that it added if it throws.
void add_function(const Function& function, const std::vector<MathCall>& calls,
                  ModuleInProgress& module) {
  const std::array sizes{module.rows.size(), module.splices.size(), module.checks.flows.size()};
  try {
    FunctionRewriter(function, calls, module)
        .rewrite(static_cast<std::uint32_t>(module.checks.functions.size() - 1));
  } catch (const support::Error&) {
    module.rows.resize(sizes[0]);
    module.checks.checks.resize(sizes[0]);
    module.splices.resize(sizes[1]);
    module.checks.flows.resize(sizes[2]);
    throw;
  }
}

/// Returns the part of the prelude that the functions need.
std::string add_functions(std::span<const Function> functions, const Prelude& prelude,
                          const RewriteOptions& options, ModuleInProgress& module) {
  const std::size_t earlier_checks = module.rows.size();
  std::vector<const MathDomain*> called;
  for (const Function& function : functions) {
    if (is_inside_math(function)) continue;
    CheckedFunction& entry = module.checks.functions.emplace_back(CheckedFunction{
        function.symbol, function.is_kernel, why_left_out(function, options.kernel_pattern)});
    if (function.is_kernel && !function.has_register_limit) {
      module.splices.push_back(
          {function.body, 0, fmt::format("\n.maxnreg {}\n", limit_of(function, options))});
    }
    if (!entry.why_unchecked.empty()) continue;
    try {
      const std::vector<MathCall> calls = find_math_calls(function, prelude.patterns());
      add_function(function, calls, module);
      for (const MathCall& call : calls) called.push_back(call.domain);
    } catch (const support::Error& error) {
      entry.why_unchecked = error.what();
    }
  }
  return module.rows.size() > earlier_checks ? prelude.code(called) : "";
}

}  // namespace

std::uint32_t register_limit(std::uint32_t registers, bool is_cooperative) {
  constexpr std::uint32_t step = 8;
  // Of one lane, in the quarter of a multiprocessor that a warp lives in.
  constexpr std::uint32_t available = 512;
  const std::uint32_t taken = std::max((registers + step - 1) / step * step, 4 * step);
  const std::uint32_t warps =
      std::max(available / std::max(taken, registers_for_largest_block), 1U);
  // A kernel that waits for its whole grid must keep as many blocks resident.
  return std::min(is_cooperative ? taken : available / warps / step * step, 255U);
}

std::string why_left_out(const Function& function, const std::string& kernel_pattern) {
  return !function.is_kernel ||
                 support::holds_pattern(support::demangle(function.symbol), kernel_pattern)
             ? ""
             : "--kernel leaves it out";
}

Rewritten rewrite(const std::vector<Unit>& units, const model::Module& module,
                  const std::function<const Prelude&(const Unit&)>& prelude_of,
                  const RewriteOptions& options) {
  ModuleInProgress progress;
  progress.checks.sites = module.sites;
  std::vector<std::string> headers;
  std::vector<std::string> texts;
  std::span<const Function> functions = module.ptx;
  for (const Unit& unit : units) {
    const PtxHeader header = read_header(unit.ptx);
    const Prelude& prelude = prelude_of(unit);
    std::string code = add_functions(functions.first(unit.functions), prelude, options, progress);
    functions = functions.subspan(unit.functions);
    progress.splices.push_back({0, header.end, std::move(code)});
    headers.push_back(header_text(header, prelude));
    texts.push_back(support::spliced(unit.ptx, std::exchange(progress.splices, {})));
  }
  for (std::size_t index = 0; index < units.size(); ++index) {
    texts[index].insert(0, headers[index] + (index == 0 ? tables(progress.rows, options.settings)
                                                        : table_declarations));
  }
  return {std::move(texts), std::move(progress.checks)};
}

}  // namespace ulpine::nan
