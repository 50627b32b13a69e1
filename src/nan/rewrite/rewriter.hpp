#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "cuda/model/module.hpp"
#include "nan/rewrite/checks.hpp"
#include "nan/rewrite/prelude.hpp"

namespace ulpine::nan {

/// The oldest target for which the prelude is made.
constexpr int oldest_target = 75;

struct RewriteOptions {
  ModuleSettings settings = {};
  std::string kernel_pattern = {};
  /// The registers that each kernel takes as it is. One that is missing may take at most 64.
  std::map<std::string, std::uint32_t> registers = {};
};

/// The PTX of one translation unit. A module that was linked has several.
struct Unit {
  std::string ptx;
  std::size_t functions = 0;  ///< How many of the module's PTX functions it defines.
};

struct Rewritten {
  std::vector<std::string> ptx;  ///< Of each unit.
  ModuleChecks checks;
};

/// Adds checks to `units`, which `module` has read in turn. A function that holds an unknown
/// floating-point instruction stays as it is.
[[nodiscard]] Rewritten rewrite(const std::vector<Unit>& units, const model::Module& module,
                                const std::function<const Prelude&(const Unit&)>& prelude_of,
                                const RewriteOptions& options);

/// The most registers with which a kernel that takes `registers` can still be launched in every
/// shape that it could.
[[nodiscard]] std::uint32_t register_limit(std::uint32_t registers, bool is_cooperative);

/// Why `--kernel` leaves out a function, or nothing.
[[nodiscard]] std::string why_left_out(const model::ptx::Function& function,
                                       const std::string& kernel_pattern);

}  // namespace ulpine::nan
