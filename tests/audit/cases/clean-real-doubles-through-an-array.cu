// Real doubles enter or leave each array, beside the floats.
__global__ void leaves(const float* v, double* total) {
  __shared__ double partial[256];
  partial[threadIdx.x] = v[threadIdx.x] * 0.1;
  __syncthreads();
  *total = partial[0] + partial[1];
}

__global__ void enters(float* v, const double* weights) {
  __shared__ double tile[512];
  tile[threadIdx.x] = weights[threadIdx.x];
  tile[256 + threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  v[threadIdx.x] = tile[threadIdx.x ^ 1] * tile[511 - threadIdx.x];
}

__global__ void is_copied_in(float* v, const int4* weights) {
  __shared__ __align__(16) double tile[768];
  reinterpret_cast<int4*>(tile)[threadIdx.x] = weights[threadIdx.x];
  tile[512 + threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  v[threadIdx.x] = tile[threadIdx.x ^ 1] * tile[767 - threadIdx.x];
}
