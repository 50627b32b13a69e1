// What `nan` asks of nvcc, ptxas and nvlink.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cuda/model/architecture.hpp"
#include "nan/rewrite/prelude.hpp"

namespace ulpine::nan {

/// Throws if nvcc is missing.
void require_toolkit();

/// Compiled as this PTX was, so that its math functions look and act the same.
[[nodiscard]] const Prelude& prelude_for(std::string_view ptx, int target);

struct Assembled {
  std::string cubin;
  /// The bytes of stack that each copy of a function takes, without its callees.
  std::multimap<std::string, std::uint32_t> frames;
};

/// These throw with the tool's message.
[[nodiscard]] Assembled assemble(std::string_view ptx, const model::Architecture& architecture);
/// `most_registers`, unless it is 0, holds for each function that has no limit of its own.
[[nodiscard]] Assembled assemble_and_link(const std::vector<std::string>& ptx,
                                          const std::vector<std::string>& relocatable_cubins,
                                          const model::Architecture& architecture,
                                          std::uint32_t most_registers);

}  // namespace ulpine::nan
