// CuPy compiles this with NVRTC. C linkage lets it find the kernels by name.

#include "rate.hpp"

template <class T>
__device__ void rate_of_thread(T* rates, const T* kelvins, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) rates[i] = rate(kelvins[i]);
}

extern "C" __global__ void rates_float32(float* rates, const float* kelvins, int count) {
  rate_of_thread(rates, kelvins, count);
}

extern "C" __global__ void rates_float64(double* rates, const double* kelvins, int count) {
  rate_of_thread(rates, kelvins, count);
}
