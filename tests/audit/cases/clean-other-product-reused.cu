// Like mismatch-reused-product, but the reused product is the one that was rounded anyway.
__device__ float side(float a, float x, float b, float y, float c) { return a * x + b * y + c; }
__global__ void two_sides(float* out, const float* p, const float* q) {
  out[0] = side(p[0], p[1], p[2], p[3], p[4]);
  float b = q[2], y = q[3];
  out[1] = side(q[0], q[1], b, y, q[4]);
  out[2] = b * y;
}
