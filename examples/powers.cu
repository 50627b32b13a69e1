// The pressure of a weakly compressible fluid, by Tait's equation, with a seventh power.
// `ulpine audit examples/powers.cu -- -Iinclude` shows what that power costs.

#include <ulpine/ulpine.hpp>

__global__ void tait(double* pressure, const double* density, double stiffness) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  pressure[i] = stiffness * (pow(density[i], 7) - 1);
}
