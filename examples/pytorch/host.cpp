// Declares the operator torch.ops.example.rate, and implements it for the CPU.

#include <ATen/Dispatch.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty_like.h>
#include <torch/library.h>

#include <algorithm>

#include "../rate.hpp"

namespace {

at::Tensor rate_on_cpu(const at::Tensor& given) {
  const at::Tensor kelvins = given.contiguous();
  at::Tensor rates = at::empty_like(kelvins);
  AT_DISPATCH_FLOATING_TYPES(kelvins.scalar_type(), "rate", [&] {
    const scalar_t* first = kelvins.const_data_ptr<scalar_t>();
    std::transform(first, first + kelvins.numel(), rates.data_ptr<scalar_t>(), rate<scalar_t>);
  });
  return rates;
}

}  // namespace

TORCH_LIBRARY(example, library) { library.def("rate(Tensor kelvins) -> Tensor"); }
TORCH_LIBRARY_IMPL(example, CPU, library) { library.impl("rate", rate_on_cpu); }
