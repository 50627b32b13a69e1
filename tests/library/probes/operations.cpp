#include <optional>

#include "operate.hpp"

#ifndef BUILD
#define BUILD gcc_O0
#endif

namespace probe::BUILD {
namespace {

template <class T>
void operate_on_all(const Batch<T>& batch) {
  std::optional<ulpine::keep_subnormals> guard;
  if (batch.keeps_subnormals) guard.emplace();
  for (std::size_t index = 0; index < batch.count; ++index) {
    operate_on(batch.operands[index], batch.outcomes[index]);
  }
}

}  // namespace

void operate(const Batch<float>& batch) { operate_on_all(batch); }
void operate(const Batch<double>& batch) { operate_on_all(batch); }

}  // namespace probe::BUILD
