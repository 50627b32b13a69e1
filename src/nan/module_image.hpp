#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cuda/model/module.hpp"
#include "nan/rewrite/rewriter.hpp"

namespace ulpine::nan {

/// The PTX that stands for what a program gave the driver to load.
struct ModuleImage {
  std::vector<Unit> units;
  model::Module module;
  bool is_linked = false;
  /// The linked units that have no PTX, as relocatable cubins.
  std::vector<std::string> machine_code = {};
  std::set<std::string> machine_code_functions = {};
  /// What the program may ask for by name, where the PTX may be only a part of the module.
  std::set<std::string> exports = {};
  /// Why the PTX can't take the place of the machine code, if it can't.
  std::string objection = {};
  /// Of each kernel, in the newest machine code that came along.
  std::map<std::string, std::uint32_t> registers = {};
  bool has_exact_registers = false;  ///< That code is what the GPU would run.
};

/// A cubin's kernels, and its global and constant variables that other units can see.
[[nodiscard]] std::set<std::string> exports_of(std::string_view cubin);

/// Takes a cubin, PTX, or a fatbin, which those that it was linked from may follow. `gpu` is the
/// architecture's number. Throws if it holds no PTX.
[[nodiscard]] ModuleImage read_image(std::string_view bytes, int gpu);

}  // namespace ulpine::nan
