// Doubles that were declared, but whose data are floats.
constexpr double scale = 0.1;
__constant__ double gain;
struct Step {
  float offset;
  double dt;
};

__device__ __noinline__ float lifted(double x) {
  return x * x + 1; // expect: fp64-variable
}

__global__ void declared(float* v, Step step) {
  v[0] = v[1] * scale; // expect: fp64-variable
  v[2] = v[3] * scale;
  v[4] = v[5] * gain; // expect: fp64-variable
  v[6] = v[7] * step.dt + step.offset; // expect: fp64-variable
  v[8] = lifted(v[9]);
  v[10] = (double)v[11] * v[12] + v[13]; // expect: fp64-variable
  v[14] = __dmul_rn(v[15], v[16]) + v[17]; // expect: fp64-function
}

__global__ void warp_total(float* v) {
  double total = v[threadIdx.x];
  for (int distance = 16; distance > 0; distance /= 2) {
    total += __shfl_down_sync(~0U, total, distance); // expect: fp64-variable
  }
  v[0] = total;
}
