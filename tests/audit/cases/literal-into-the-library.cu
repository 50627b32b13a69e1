// The library's own FP64 is never the user's fault, but a literal can select its double overloads.
#include <ulpine/ulpine.hpp>
__global__ void library_calls(float* v, double* d, int n) {
  v[0] = ulpine::cr::log(v[1]) * 0.5;
  v[2] = ulpine::pow(v[3], 2) + ulpine::pown(v[4], n);
  d[0] = ulpine::exp(d[1]);
  v[5] = ulpine::sin(v[6] * 0.1); // expect: fp64-literal
}
