// The CPU's side, for ctypes.

#include "rate.hpp"

extern "C" void rates_float32(float* rates, const float* kelvins, int count) {
  for (int i = 0; i < count; ++i) rates[i] = rate(kelvins[i]);
}

extern "C" void rates_float64(double* rates, const double* kelvins, int count) {
  for (int i = 0; i < count; ++i) rates[i] = rate(kelvins[i]);
}
