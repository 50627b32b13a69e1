#include "nan/replacement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>

#include "cuda/toolchain/ownership.hpp"
#include "nan/check_file.hpp"
#include "nan/module_image.hpp"
#include "nan/rewrite/rewriter.hpp"
#include "nan/stand_in.hpp"
#include "nan/toolkit.hpp"
#include "recording/injected/nan/protocol.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace ulpine::nan {
namespace {

namespace fs = std::filesystem;

/// CuPy compiles a temporary file, and keeps a copy in its cache.
std::string lasting_path(const std::string& recorded) {
  const std::string chosen = support::variable("CUPY_CACHE_DIR");
  const fs::path copy =
      fs::path(chosen.empty() ? support::variable("HOME") + "/.cupy/kernel_cache" : chosen) /
      fs::path(recorded).filename();
  std::error_code ignored;
  return !fs::exists(recorded, ignored) && is_regular_file(copy, ignored) ? copy.string()
                                                                          : recorded;
}

/// Notes the linked functions that have no PTX, if checked code calls them or has a copy.
void note_machine_code(const ModuleImage& image, ModuleChecks& checks) {
  std::set<std::string> without_ptx = image.machine_code_functions;
  const auto is_device_runtime = [](const std::string& symbol) {
    return symbol.starts_with("cuda") || symbol.starts_with("__");
  };
  std::erase_if(without_ptx, is_device_runtime);
  // Of an inline function's or a template's copies, nvlink may keep any.
  for (CheckedFunction& function : checks.functions) {
    if (without_ptx.erase(function.symbol) > 0) function.why_unchecked = only_machine_code;
  }
  for (const model::ptx::Function& caller : image.module.ptx) {
    for (const model::ptx::Instruction& instruction : caller.instructions) {
      if (without_ptx.erase(instruction.callee) > 0)
        checks.functions.push_back({instruction.callee, false, only_machine_code});
    }
  }
}

/// Returns the checks, and saves the machine code that makes them.
ModuleChecks save_checked(const ModuleImage& image, int gpu, RewriteOptions options,
                          const std::string& stem) {
  if (!image.objection.empty()) throw support::Error(image.objection, "");
  StandInBuilder builder(image, gpu);
  options.registers = builder.plain_registers();
  const auto prelude_of = [&](const Unit& unit) -> const Prelude& {
    return prelude_for(unit.ptx, image.module.architecture.number);
  };
  auto [ptx, checks] = rewrite(image.units, image.module, prelude_of, options);
  note_machine_code(image, checks);
  // A module without floating point is checked as it is.
  if (checks.checks.empty()) return std::move(checks);
  const StandIn stand_in = builder.make(ptx);
  support::write_file(stem + inject::cubin_ending, stand_in.cubin);
  support::write_file(stem + inject::stack_ending, std::to_string(stand_in.stack_growth));
  return std::move(checks);
}

ModuleChecks unchecked(const model::Module& module, const std::string& reason) {
  ModuleChecks checks;
  for (const model::ptx::Function& function : module.ptx) {
    if (function.is_kernel) checks.functions.push_back({function.symbol, true, reason});
  }
  return checks;
}

ModuleChecks checks_for(const std::string& stem, int gpu, const RewriteOptions& options) {
  const ModuleImage image =
      read_image(support::MappedFile(stem + inject::image_ending).bytes(), gpu);
  std::string reason;
  for (const model::ptx::Function& function : image.module.ptx) {
    if (!function.is_kernel) continue;
    if (reason = why_left_out(function, options.kernel_pattern); reason.empty()) break;
  }
  try {
    if (reason.empty()) return save_checked(image, gpu, options, stem);
  } catch (const support::Error& error) {
    reason = error.what();
  }
  return unchecked(image.module, reason);
}

}  // namespace

void make_replacement(const std::vector<std::string>& words) {
  const std::string& stem = words.at(0);
  const auto number = [](const std::string& text) {
    return static_cast<std::uint32_t>(std::strtoul(text.c_str(), nullptr, 10));
  };
  const RewriteOptions options{
      {.log = std::strtoull(words.at(3).c_str(), nullptr, 10),
       .number = number(words.at(2)),
       .first_launch = number(support::variable(inject::first_launch_variable)),
       .last_launch = number(support::variable(inject::last_launch_variable))},
      support::variable(inject::nan_kernel_variable)};
  const std::string name = fs::path(stem).filename();
  const fs::path file =
      fs::path(support::variable(inject::nan_folder_variable)) / (name + "-checks.nan");
  ModuleChecks checks;
  try {
    checks = checks_for(stem, static_cast<int>(number(words.at(1))), options);
  } catch (const support::Error& error) {
    return support::write_file(file, unread_module_text(name, error.what()));
  }
  for (model::SiteFile& each : checks.sites.files())
    each = toolchain::resolve_recorded_path(lasting_path(each.path));
  support::write_file(file, check_file_text(name, checks));
  std::string kernels;
  for (const CheckedFunction& function : checks.functions) {
    if (!function.is_kernel) continue;
    kernels += (function.why_unchecked.empty() ? "+" : "-") + function.symbol + "\n";
  }
  support::write_file(stem + inject::kernels_ending, kernels);
}

}  // namespace ulpine::nan
