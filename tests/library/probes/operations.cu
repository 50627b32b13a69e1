#include <stdexcept>

#include "operate.hpp"

namespace probe::gpu {
namespace {

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <class T>
__global__ void operate_on_each(const Operands<T>* operands, Outcome<T>* outcomes) {
  const ulpine::keep_subnormals guard;
  operate_on(operands[blockIdx.x], outcomes[blockIdx.x]);
}

template <class T>
void operate_on_all(const Batch<T>& batch) {
  Operands<T>* operands = nullptr;
  Outcome<T>* outcomes = nullptr;
  check(cudaMalloc(&operands, batch.count * sizeof *operands));
  check(cudaMalloc(&outcomes, batch.count * sizeof *outcomes));
  check(cudaMemcpy(operands, batch.operands, batch.count * sizeof *operands, cudaMemcpyDefault));
  operate_on_each<<<static_cast<unsigned>(batch.count), 1>>>(operands, outcomes);
  check(cudaMemcpy(batch.outcomes, outcomes, batch.count * sizeof *outcomes, cudaMemcpyDefault));
  check(cudaFree(operands));
  check(cudaFree(outcomes));
}

}  // namespace

void operate(const Batch<float>& batch) { operate_on_all(batch); }
void operate(const Batch<double>& batch) { operate_on_all(batch); }

}  // namespace probe::gpu
