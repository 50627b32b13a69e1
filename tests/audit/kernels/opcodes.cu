// Every kind of instruction that the audit counts, and the look-alikes that it must not.
#include <cuda_fp16.h>

extern "C" __global__ void doubles(double* d, float* f, int* i, long long* l) {
  d[0] = d[1] * d[2] + d[3] / d[4] - fmax(d[5], d[6]) + rint(d[7]) + sqrt(d[8]) + log(d[9]);
  d[10] = f[0] + double(i[0]) * double(l[0]);
  f[1] = float(d[11]);
  i[1] = int(d[12]);
  l[1] = (long long)d[13];
}

extern "C" __global__ void atomics(double* d, float* f, unsigned long long* l, double** any) {
  d[1] = atomicAdd(d, d[2]) + atomicAdd(*any, 1.0);
  atomicAdd(d + 3, 1.0);
  f[1] = atomicAdd(f, 1.0f);
  l[1] = atomicAdd(l, 1) + atomicMax((long long*)l + 2, 5);
}

extern "C" __global__ void wide_integers(long long* l, float* f) {
  l[0] = l[1] / l[2] + (long long)f[0];
  f[1] = float(l[3]);
}

extern "C" __global__ void singles(float* f, float u) {
  f[threadIdx.x] = __sinf(f[1]) * f[2] + f[3] / f[4] + expf(f[5]) + u * u + 3.0f;
}

extern "C" __global__ void halves(__half2* h) {
  h[0] = __hfma2(h[1], h[2], h[3]);
  h[4] = __hmul2(h[5], h[6]);
  h[7] = __hadd2(h[8], h[9]);
}

extern "C" __global__ void __launch_bounds__(1024) spilling(float* f, int n) {
  constexpr int count = 96;
  float values[count];
#pragma unroll
  for (int i = 0; i < count; ++i) values[i] = f[i * n];
#pragma unroll 1
  for (int step = 0; step < n; ++step) {
#pragma unroll
    for (int i = 0; i < count; ++i) values[i] = values[i] * values[(i + 7) % count] + f[step];
  }
#pragma unroll
  for (int i = 0; i < count; ++i) f[i * n] = values[i];
}

extern "C" __global__ void tiled(float* f) {
  __shared__ float tile[10000];
  tile[threadIdx.x] = f[threadIdx.x];
  __syncthreads();
  f[threadIdx.x] = tile[9999 - threadIdx.x];
}
