// The kernels ulpine_ID and cuda_ID for each row.

#include "measure/routines/kernels.cuh"

#define ULPINE_KERNEL(name, Call)                                   \
  extern "C" __global__ void name(ulpine::catalogue::Calls calls) { \
    call_if_present<ulpine_calls::Call>(calls);                     \
  }

template <class Call>
__device__ __forceinline__ void call_if_present(const ulpine::catalogue::Calls& calls) {
  if constexpr (Call::present) ulpine::measure::call_in_thread<Call>(calls);
}

#define ULPINE_ROW(id, ...) ULPINE_KERNEL(ulpine_##id, id::Own) ULPINE_KERNEL(cuda_##id, id::Peer)
#include "catalogue/rows.inc"
