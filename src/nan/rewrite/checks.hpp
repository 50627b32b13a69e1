// What a rewritten module checks, as a recording keeps it.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "cuda/model/sites.hpp"
#include "nan/device/layout.hpp"

namespace ulpine::nan {

/// A register, or a value that stands for several, numbered through the module.
using ValueId = std::uint32_t;

struct Number {
  ValueId value = model::none;  ///< `none` for a literal.
  Format format = Format::none;
};

/// One lane of an instruction, or one call of a math function.
struct Check {
  enum class Kind : std::uint8_t {
    operation,
    call,
    load,
    store,
    atomic,
    handover,       ///< An argument or a result goes to another function.
    tensor,         ///< The inputs are the largest factor in the warp, and the addend.
    unseen_tensor,  ///< The inputs lie where they can't be read.
  };

  Kind kind = Kind::operation;
  std::string operation;  ///< The opcode's first word, or the function's name.
  std::uint32_t function = 0;
  model::SiteId site = model::none;
  std::vector<Number> inputs = {};
  Number result = {};
};

/// The commonest reason for which a kernel is not checked.
constexpr const char* only_machine_code = "it has only machine code";

struct CheckedFunction {
  std::string symbol;
  bool is_kernel = false;
  std::string why_unchecked = {};
};

struct ModuleChecks {
  model::SiteTable sites;
  std::vector<CheckedFunction> functions;
  std::vector<Check> checks;
  /// Where the first value may become the second unchanged, by a copy or a selection.
  std::vector<std::pair<ValueId, ValueId>> flows;
  /// The values that may be a NaN which the code holds as a constant.
  std::set<ValueId> constants;
  /// ptxas is free to fuse some of its products.
  bool has_loose_products = false;
};

}  // namespace ulpine::nan
