// Runs one functor over a device vector and a host vector, and fails unless the bits are equal.
//
//   nvcc -std=c++17 -Iinclude examples/thrust/thrust_rates.cu -o thrust_rates && ./thrust_rates

#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/transform.h>

#include <cstdio>
#include <cstring>
#include <exception>

#include "../rate.hpp"

struct Rate {
  template <class T>
  __host__ __device__ T operator()(T kelvin) const {
    return rate(kelvin);
  }
};

template <class T>
bool has_same_bits(const char* type) {
  constexpr int count = 1 << 20;
  thrust::host_vector<T> on_cpu(count);
  for (int i = 0; i < count; ++i) on_cpu[i] = 10 + T(i) / 256;
  thrust::device_vector<T> on_gpu = on_cpu;

  thrust::transform(on_cpu.begin(), on_cpu.end(), on_cpu.begin(), Rate());
  thrust::transform(on_gpu.begin(), on_gpu.end(), on_gpu.begin(), Rate());

  const thrust::host_vector<T> from_gpu = on_gpu;
  int differing = 0;
  for (int i = 0; i < count; ++i) {
    differing += std::memcmp(&from_gpu[i], &on_cpu[i], sizeof(T)) != 0;
  }
  std::printf("%s: %d of %d results differ from the CPU's\n", type, differing, count);
  return differing == 0;
}

int main() try {
  const bool floats_agree = has_same_bits<float>("float32");
  const bool doubles_agree = has_same_bits<double>("float64");
  return floats_agree && doubles_agree ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: this example needs a working GPU: %s\n", error.what());
  return 2;
}
