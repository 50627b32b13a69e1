__global__ void decay(double* x) { *x = exp(-*x); }
