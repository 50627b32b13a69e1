// Runs on the GPU when a thread may hold a NaN or an infinity, and logs what is new. It follows
// layout.hpp and the log's header in one file, whose PTX joins each module.

namespace ulpine::nan {
namespace {

using inject::NanLog;
using inject::NanRecord;

// The rewriter defines these in each module.
#define ULPINE_TABLE(Type, name, symbol)                    \
  __device__ __forceinline__ Type* name() {                 \
    Type* address = nullptr;                                \
    asm("cvta.global.u64 %0, " symbol ";" : "=l"(address)); \
    return address;                                         \
  }
ULPINE_TABLE(const Row, rows, "ulpine_nan_rows")
ULPINE_TABLE(CheckState, states, "ulpine_nan_states")
ULPINE_TABLE(const ModuleSettings, settings, "ulpine_nan_settings")

__device__ __forceinline__ volatile NanLog* shared_log() {
  return reinterpret_cast<NanLog*>(settings()->log);
}

__device__ __forceinline__ std::uint64_t bits_of(Lane lane, const std::uint64_t* slots) {
  if (lane.format == Format::none) return 0;
  return slots[lane.slot] >> lane.shift & ~std::uint64_t{0} >> (64 - width_of(lane.format));
}

/// Returns the record's number from 1, or one past the log if it has no `room`.
__device__ __forceinline__ std::uint32_t add_record(std::uint32_t check, const std::uint64_t* slots,
                                                    std::uint32_t room) {
  volatile NanLog* log = shared_log();
  const std::uint32_t index =
      log->used < room ? atomicAdd(const_cast<std::uint32_t*>(&log->used), 1) : NanLog::capacity;
  if (index >= NanLog::capacity) {
    log->is_full = 1;
    return NanLog::capacity + 1;
  }
  volatile NanRecord& record = log->records[index];
  record.module = settings()->number;
  record.check = check;
  record.launch = log->launch;
  record.block[0] = blockIdx.x;
  record.block[1] = blockIdx.y;
  record.block[2] = blockIdx.z;
  record.thread[0] = threadIdx.x;
  record.thread[1] = threadIdx.y;
  record.thread[2] = threadIdx.z;
#pragma unroll 1
  for (int lane = 0; lane <= most_inputs; ++lane)
    record.bits[lane] = bits_of(rows()[check].lanes[lane], slots);
  __threadfence_system();
  record.is_written = 1;
  return index + 1;
}

__device__ __forceinline__ void announce() {
  __threadfence_system();
  shared_log()->has_changed = 1;
}

/// The log's order tells what is made from what is passed on, so a thread that leaves a record to
/// another must not go on before it is there.
__device__ __forceinline__ void wait_for(const volatile std::uint32_t& word, std::uint32_t bits) {
  while ((word & bits) == 0) __nanosleep(500);
}

/// Writing to the host is slow, so one thread at a time does it, for all that have come meanwhile.
/// Whoever finds nothing pending takes that turn.
__device__ __forceinline__ void count(Counter& counter, std::uint32_t check,
                                      const std::uint64_t* slots) {
  const unsigned peers =
      __match_any_sync(__activemask(), reinterpret_cast<std::uint64_t>(&counter));
  unsigned earlier_lanes = 0;
  asm("mov.u32 %0, %%lanemask_lt;" : "=r"(earlier_lanes));
  unsigned long long taken = __popc(peers);
  if ((peers & earlier_lanes) != 0 || atomicAdd(&counter.pending, taken) != 0) return;
  __threadfence();
  volatile Counter& own = counter;
  if (own.record == 0) own.record = add_record(check, slots, NanLog::capacity);
  while (taken != 0) {
    own.total = own.total + taken;
    if (own.record <= NanLog::capacity) shared_log()->records[own.record - 1].count = own.total;
    announce();
    taken = atomicAdd(&counter.pending, -taken) - taken;
  }
}

__device__ __forceinline__ void examine(std::uint32_t check, const std::uint64_t* slots) {
  const Row row = rows()[check];
  // A lane's rank is 0 if it is finite, 1 if infinite, and 2 if NaN.
  unsigned ranks = 0;
  unsigned worst_input = 0;
  unsigned result = 0;
  bool has_zero = false;
#pragma unroll
  for (int index = 0; index <= most_inputs; ++index) {
    const Lane lane = row.lanes[index];
    const std::uint64_t size = magnitude(bits_of(lane, slots), width_of(lane.format));
    worst_input = max(worst_input, result);
    result = (size >= infinity_bits(lane.format)) + (size > infinity_bits(lane.format));
    ranks = 3 * ranks + result;
    has_zero = has_zero || (size == 0 && lane.format != Format::none);
  }
  if (ranks == 0) return;
  CheckState& state = states()[check];
  if (result > worst_input && row.lanes[most_inputs].is_counted) {
    Counter& counter = state.made[2 * (result - 1) + has_zero];
    count(counter, check, slots);
    return wait_for(counter.record, ~0U);
  }
  std::uint32_t& logged = state.logged[ranks / 32];
  const std::uint32_t bit = 1U << ranks % 32;
  if ((logged & bit) != 0) return;
  if ((atomicOr(&state.seen[ranks / 32], bit) & bit) == 0) {
    // The rest of the log is kept for what is made.
    add_record(check, slots, NanLog::capacity / 4 * 3);
    atomicOr(&logged, bit);
    announce();
  }
  wait_for(logged, bit);
}

}  // namespace

extern "C" __device__ __noinline__ void ulpine_nan_examine(std::uint32_t first, std::uint32_t end,
                                                           const std::uint64_t* slots) {
  if (settings()->last_launch != 0) {
    const std::uint32_t launch = shared_log()->launch;
    if (launch < settings()->first_launch || launch > settings()->last_launch) return;
  }
#pragma unroll 1
  for (std::uint32_t check = first; check < end; ++check) examine(check, slots);
}

/// The largest of `so_far` and the magnitudes of the numbers in `bits`, over a whole warp.
extern "C" __device__ __noinline__ std::uint64_t ulpine_nan_largest(std::uint64_t so_far,
                                                                    std::uint64_t bits, int width) {
#pragma unroll 1
  for (int shift = 0; shift < 64; shift += width)
    so_far = max(so_far, magnitude(bits >> shift, width));
#pragma unroll 1
  for (int distance = 1; distance < warpSize; distance *= 2)
    so_far = max(so_far, __shfl_xor_sync(~0U, so_far, distance));
  return so_far;
}

}  // namespace ulpine::nan
