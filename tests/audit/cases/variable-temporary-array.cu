// Floats go in and come out. The doubles only pass through the kernel's own memory.
__global__ void block_total(const float* v, float* total) {
  __shared__ double partial[256];
  partial[threadIdx.x] = v[threadIdx.x]; // expect: fp64-variable
  for (int distance = 128; distance > 0; distance /= 2) {
    __syncthreads();
    if (threadIdx.x < distance) partial[threadIdx.x] += partial[threadIdx.x + distance];
  }
  *total = partial[0];
}

__global__ void gather(float* v, const int* order, int n) {
  double window[32];
  for (int i = 0; i < n; ++i) window[i] = v[i]; // expect: fp64-variable
  *v = window[order[0]] * window[order[1]];
}
