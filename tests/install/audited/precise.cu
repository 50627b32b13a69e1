#include <ulpine/log.hpp>

__global__ void take_log(float* x) { *x = ulpine::log(*x); }
