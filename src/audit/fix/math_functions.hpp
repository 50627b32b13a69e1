#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace ulpine::audit {

/// A standard or CUDA function, as far as it matters when its type is narrowed.
struct MathFunction {
  enum class Nature : std::uint8_t {
    plain,
    tame,       ///< Its result fits a float whenever its argument does.
    explosive,  ///< It leaves float's range for modest arguments.
    periodic,
    rounding,  ///< It jumps at whole numbers or multiples.
    selection,
  };
  enum class Home : std::uint8_t {
    cmath,      ///< In `std` and outside it, with a twin that ends in `f`.
    cuda,       ///< Only in CUDA's headers, with such a twin.
    algorithm,  ///< In `std`, and for CUDA also outside it.
  };

  std::string_view name;
  Nature nature;
  double (*evaluate)(double, double, double);
  std::size_t arguments = 1;
  Home home = Home::cmath;
};

[[nodiscard]] std::span<const MathFunction> math_functions();

/// `::exp` becomes `exp`.
[[nodiscard]] inline std::string_view without_global_scope(std::string_view name) {
  return name.substr(name.starts_with("::") ? 2 : 0);
}

/// Takes `exp`, `expf` or `__expf`. Null for any other kind of name.
[[nodiscard]] const MathFunction* math_function(std::string_view name);

/// Whether a function of this name jumps at whole numbers, as `floor` and `__float2int_rn` do.
[[nodiscard]] bool rounds_to_integer(std::string_view name);

}  // namespace ulpine::audit
