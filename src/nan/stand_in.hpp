// Machine code that can take the place of a program's own module.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "nan/module_image.hpp"

namespace ulpine::nan {

struct StandIn {
  std::string cubin;
  /// By what factor a thread's stack must grow, to allow as deep a recursion as before.
  std::uint32_t stack_growth = 1;
};

/// The registers that each function takes without checks.
[[nodiscard]] std::map<std::string, std::uint32_t> plain_registers(const ModuleImage& image,
                                                                   int gpu);

/// Builds `ptx`, which is the image's units with checks. Throws unless the program can use the
/// result in every way that it could use the image.
[[nodiscard]] StandIn make_stand_in(const std::vector<std::string>& ptx, const ModuleImage& image,
                                    const std::map<std::string, std::uint32_t>& registers, int gpu);

}  // namespace ulpine::nan
