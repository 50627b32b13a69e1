// Smooths a signal, then measures how far each sample moved. Every variable is a float, yet both
// kernels run FP64 instructions. `ulpine audit examples/smooth.cu` shows why.

__global__ void smooth(float* dst, const float* src, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
  if (i >= n - 1) return;
  const float sides = src[i - 1] + src[i + 1];
  const float mid = src[i] * 0.6f;
  dst[i] = mid + 0.2 * sides;
}

__global__ void squared_change(float* change, const float* before, const float* after, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const float step = after[i] - before[i];
  change[i] = pow(step, 2);
}
