// The assembler merges a comparison into the test of a flag, and gives it that test's PTX line.
__device__ bool is_empty(double low, double high) { return isnan(low) || isnan(high); }
__global__ void intervals(double* d, const bool* has_second) {
  const bool has_part = *has_second;
  const double low = d[1] * d[2], high = d[3] * d[4];
  if (has_part && !is_empty(low, high)) d[0] = low + high;
}
