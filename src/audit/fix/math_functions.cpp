#include "audit/fix/math_functions.hpp"

#include <cmath>
#include <numbers>

#include "support/text.hpp"

namespace ulpine::audit {
namespace {

using enum MathFunction::Nature;
using enum MathFunction::Home;
using std::numbers::pi;

#define ULPINE_IS(formula)                                                              \
  []([[maybe_unused]] double x, [[maybe_unused]] double y, [[maybe_unused]] double z) { \
    return formula;                                                                     \
  }
#define ULPINE_UNARY(name, nature) \
  { #name, nature, ULPINE_IS(std::name(x)) }
#define ULPINE_BINARY(name, nature) \
  { #name, nature, ULPINE_IS(std::name(x, y)), 2 }

constexpr MathFunction functions[] = {
    ULPINE_UNARY(acos, tame),
    ULPINE_UNARY(acosh, tame),
    ULPINE_UNARY(asin, tame),
    ULPINE_UNARY(asinh, tame),
    ULPINE_UNARY(atan, tame),
    ULPINE_UNARY(atanh, tame),
    ULPINE_UNARY(cbrt, tame),
    ULPINE_UNARY(ceil, rounding),
    ULPINE_UNARY(cos, periodic),
    ULPINE_UNARY(cosh, explosive),
    ULPINE_UNARY(erf, tame),
    ULPINE_UNARY(erfc, explosive),
    ULPINE_UNARY(exp, explosive),
    ULPINE_UNARY(exp2, explosive),
    ULPINE_UNARY(expm1, explosive),
    ULPINE_UNARY(fabs, tame),
    ULPINE_UNARY(floor, rounding),
    ULPINE_UNARY(lgamma, plain),
    ULPINE_UNARY(log, tame),
    ULPINE_UNARY(log10, tame),
    ULPINE_UNARY(log1p, tame),
    ULPINE_UNARY(log2, tame),
    ULPINE_UNARY(nearbyint, rounding),
    ULPINE_UNARY(rint, rounding),
    ULPINE_UNARY(round, rounding),
    ULPINE_UNARY(sin, periodic),
    ULPINE_UNARY(sinh, explosive),
    ULPINE_UNARY(sqrt, tame),
    ULPINE_UNARY(tan, periodic),
    ULPINE_UNARY(tanh, tame),
    ULPINE_UNARY(tgamma, explosive),
    ULPINE_UNARY(trunc, rounding),
    ULPINE_BINARY(atan2, tame),
    ULPINE_BINARY(copysign, plain),
    ULPINE_BINARY(fdim, plain),
    ULPINE_BINARY(fmax, selection),
    ULPINE_BINARY(fmin, selection),
    ULPINE_BINARY(fmod, rounding),
    ULPINE_BINARY(hypot, plain),
    ULPINE_BINARY(pow, explosive),
    ULPINE_BINARY(remainder, rounding),
    {"fma", plain, ULPINE_IS(std::fma(x, y, z)), 3},
    {"cospi", plain, ULPINE_IS(std::cos(pi* x)), 1, cuda},
    {"exp10", explosive, ULPINE_IS(std::pow(10.0, x)), 1, cuda},
    {"normcdf", tame, ULPINE_IS(std::erfc(-x / std::numbers::sqrt2) / 2), 1, cuda},
    {"rcbrt", tame, ULPINE_IS(1 / std::cbrt(x)), 1, cuda},
    {"rsqrt", tame, ULPINE_IS(1 / std::sqrt(x)), 1, cuda},
    {"sinpi", plain, ULPINE_IS(std::sin(pi* x)), 1, cuda},
    {"abs", tame, ULPINE_IS(std::fabs(x)), 1, algorithm},
    {"max", selection, ULPINE_IS(std::fmax(x, y)), 2, algorithm},
    {"min", selection, ULPINE_IS(std::fmin(x, y)), 2, algorithm},
};

}  // namespace

std::span<const MathFunction> math_functions() { return functions; }

const MathFunction* math_function(std::string_view name) {
  if (support::is_one_of(name, {"__sinf", "__cosf", "__tanf", "__expf", "__exp10f", "__logf",
                                "__log2f", "__log10f", "__powf"})) {
    name.remove_prefix(2);
  }
  for (const MathFunction& function : functions) {
    const bool is_twin = function.home != algorithm && name.ends_with('f') &&
                         name.substr(0, name.size() - 1) == function.name;
    if (name == function.name || is_twin) return &function;
  }
  return nullptr;
}

bool rounds_to_integer(std::string_view name) {
  if (const MathFunction* function = math_function(name)) return function->nature == rounding;
  if (name.starts_with("__")) {
    return support::contains(name, "int_r") || support::contains(name, "ll_r");
  }
  if (name.ends_with('f') && name != "modf") name.remove_suffix(1);
  return support::is_one_of(name, {"lround", "llround", "lrint", "llrint", "modf"});
}

}  // namespace ulpine::audit
