#pragma once

#include <cstdint>
#include <vector>

#include "cuda/model/ptx.hpp"
#include "nan/rewrite/checks.hpp"
#include "nan/rewrite/math_calls.hpp"
#include "nan/rewrite/roles.hpp"

namespace ulpine::nan {

/// The format in which an operand is a NaN constant, or `none`. Compilers write many as integers,
/// where only the bits of `NAN` tell, unless it is known to be `used_as` a number.
[[nodiscard]] Format nan_format(const model::ptx::Instruction& instruction,
                                const model::ptx::Operand& operand, Format used_as = Format::none);

/// What each of a function's registers may hold. Much of PTX moves numbers as untyped bits, so
/// their formats come from the instructions that make or use them.
struct Values {
  Values(const model::ptx::Function& function, const std::vector<MathCall>& calls);

  /// For each instruction. Those inside a math function only pass values on.
  std::vector<Role> roles;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> flows;

  // For each variable:
  std::vector<Format> made_as;  ///< `none` unless it may be a checked result or a NaN constant.
  std::vector<Format> used_as;
  std::vector<Format> constant_as;  ///< `none` unless it may be a NaN constant.
  /// The tensor instruction with unseen inputs whose result it may be, or `none`.
  std::vector<std::uint32_t> tensor_source;
};

}  // namespace ulpine::nan
