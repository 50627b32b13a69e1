#include "measure/routines/kernels.cuh"
#include "measure/routines/table.hpp"

namespace ulpine::measure {

#define ULPINE_TABLE device_routines
#include "measure/routines/table.inc"

}  // namespace ulpine::measure
