// The assembler sometimes gives an FP64 instruction the PTX line of a neighbour that is not FP64.
// Two instructions on one line of PTX have the same effect every time.
__global__ void squares(double* d, unsigned* lanes) {
  asm("mul.f64 %0, %2, %2; mov.u32 %1, %%laneid;" : "=d"(d[0]), "=r"(lanes[0]) : "d"(d[1]));
}
