#include <cmath>

__device__ float tenth(float x) { return x * 0.1; }
__device__ __noinline__ float third(float x) { return x / 3.1; }

__global__ void lines(float* f, int n) {
  f[0] = tenth(f[1]);
  f[2] = std::pow(f[3], n);
  f[4] = f[5] * f[6];
  f[7] = third(f[8]);
}
