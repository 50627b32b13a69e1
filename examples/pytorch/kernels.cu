// Implements torch.ops.example.rate for the GPU.

#include <ATen/Dispatch.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty_like.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/library.h>

#include "../rate.hpp"

namespace {

constexpr int block = 256;

template <class T>
__global__ void compute_rates(T* rates, const T* kelvins, int64_t count) {
  const int64_t i = int64_t{blockIdx.x} * block + threadIdx.x;
  if (i < count) rates[i] = rate(kelvins[i]);
}

at::Tensor rate_on_gpu(const at::Tensor& given) {
  const c10::cuda::CUDAGuard device(given.device());
  const at::Tensor kelvins = given.contiguous();
  at::Tensor rates = at::empty_like(kelvins);
  const int64_t count = kelvins.numel();
  if (count == 0) return rates;
  AT_DISPATCH_FLOATING_TYPES(kelvins.scalar_type(), "rate", [&] {
    compute_rates<<<(count + block - 1) / block, block, 0, c10::cuda::getCurrentCUDAStream()>>>(
        rates.data_ptr<scalar_t>(), kelvins.const_data_ptr<scalar_t>(), count);
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  });
  return rates;
}

}  // namespace

TORCH_LIBRARY_IMPL(example, CUDA, library) { library.impl("rate", rate_on_gpu); }
