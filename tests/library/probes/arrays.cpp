#include "arrays.hpp"

#include <ulpine/array.hpp>

#ifndef BUILD
#define BUILD gcc_O0
#endif

namespace probe::BUILD {
namespace {

template <class T>
void dispatch(const ArrayCall<T>& call) {
  const auto [function, x, y, results, count] = call;
  if (function == "log") ulpine::log(x, results, count);
  if (function == "exp") ulpine::exp(x, results, count);
  if (function == "sin") ulpine::sin(x, results, count);
  if (function == "cos") ulpine::cos(x, results, count);
  if (function == "pow") ulpine::pow(x, y, results, count);
  if (function == "pow_by_one") ulpine::pow(x, y[0], results, count);
}

}  // namespace

void apply(const ArrayCall<float>& call) { dispatch(call); }
void apply(const ArrayCall<double>& call) { dispatch(call); }

}  // namespace probe::BUILD
