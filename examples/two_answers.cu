// One formula, inlined at two places, gives two answers for the same arguments. With
// ulpine::strict it gives one, which is also the CPU's.
//
//   nvcc -std=c++17 -arch=native -Iinclude examples/two_answers.cu -o two_answers && ./two_answers

#include <cstdio>
#include <ulpine/strict.hpp>

template <class Real>
__host__ __device__ float side(Real a, Real x, Real b, Real y, Real c) {
  return float(a * x + b * y + c);
}

// `p` and `q` hold the same numbers. The second call's a * x is needed again, so the compiler
// rounds that product and fuses the other.
template <class Real>
__global__ void twice(const float* p, const float* q, float* out) {
  out[0] = side<Real>(p[0], p[1], p[2], p[3], p[4]);
  const Real a = q[0];
  const Real x = q[1];
  out[1] = side<Real>(a, x, q[2], q[3], q[4]);
  out[2] = float(a * x);
}

int main() {
  using Strict = ulpine::strict<float>;
  float* data = nullptr;
  if (const cudaError_t status = cudaMalloc(&data, 11 * sizeof(float))) {
    std::fprintf(stderr, "error: this example needs a GPU: %s\n", cudaGetErrorString(status));
    return 2;
  }
  // A point on the line, as nearly as floats can put it.
  const float v[] = {1.1F, 0.7F, -0.7F, 1.1F, 0.0F};
  cudaMemcpy(data, v, sizeof v, cudaMemcpyHostToDevice);
  twice<float><<<1, 1>>>(data, data, data + 5);
  twice<Strict><<<1, 1>>>(data, data, data + 8);
  float out[6] = {};
  if (const cudaError_t status = cudaMemcpy(out, data + 5, sizeof out, cudaMemcpyDeviceToHost)) {
    std::fprintf(stderr, "error: the GPU failed: %s\n", cudaGetErrorString(status));
    return 2;
  }
  const float on_cpu = side<Strict>(v[0], v[1], v[2], v[3], v[4]);

  std::printf("plain,  on the GPU: %+.8g and %+.8g\n", out[0], out[1]);
  std::printf("strict, on the GPU: %+.8g and %+.8g\n", out[3], out[4]);
  std::printf("strict, on the CPU: %+.8g\n", on_cpu);
  return out[3] == on_cpu && out[4] == on_cpu ? 0 : 1;
}
