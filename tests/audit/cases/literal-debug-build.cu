// flags: -G
// Nothing is inlined or narrowed, and the math functions are subroutines.
#include <cmath>
__device__ float halve(float x) {
  return x * 0.5; // expect: fp64-literal
}
__global__ void unoptimized(float* v, double* d, int n) {
  v[0] = halve(v[1]) + sinf(v[2]);
  v[3] = std::pow(v[4], n); // expect: fp64-integer-argument
  d[0] = exp(d[1] * 0.1);
}
