// The forced include of `ulpine watch`. It records, for each math call in device code, the range of
// its arguments and the arguments on which the intrinsic differs most from the precise function.
// When the program ends, it writes them to the folder that ULPINE_WATCH_FOLDER names.
//
// In device code, the names of the math functions become macros for wrappers. A macro without
// parameters renames declarations and uses alike, so the program's own overloads, members and
// variables of the same name keep working. Host code is left as it is, and links as before.
// Define ULPINE_WATCH_ONLY_SUFFIXED to rename `sinf` and its like, but not `sin`.
//
// A recording is a text file with these lines, where floats are given as their bits:
//
//   ulpine-watch 1
//   site FUNCTION FORM LINE X_LOW X_HIGH Y_LOW Y_HIGH (ERROR X Y INTRINSIC){2} FILE
//   overflow       some sites found no room
//   failure TEXT   a table could not be read
//   end
#pragma once
#ifdef __CUDACC__

#include <cuda_runtime.h>
#include <dlfcn.h>
#include <math.h>
#include <unistd.h>

#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

// Name, precise function and intrinsic. The `__nv_` functions stay precise under --use_fast_math.
// Those before `tan` have only an absolute bound near their zeros; from `pow` on they take a `y`.
// clang-format off
#define ULPINE_WATCH_FUNCTIONS(each)        \
  each(sin, __nv_sinf(x), __sinf(x))        \
  each(cos, __nv_cosf(x), __cosf(x))        \
  each(sincos_sin, __nv_sinf(x), __sinf(x)) \
  each(sincos_cos, __nv_cosf(x), __cosf(x)) \
  each(log, __nv_logf(x), __logf(x))        \
  each(log2, __nv_log2f(x), __log2f(x))     \
  each(log10, __nv_log10f(x), __log10f(x))  \
  each(tan, __nv_tanf(x), __tanf(x))        \
  each(exp, __nv_expf(x), __expf(x))        \
  each(exp10, __nv_exp10f(x), __exp10f(x))  \
  each(tanh, __nv_tanhf(x), fast_tanh(x))   \
  each(pow, __nv_powf(x, y), __powf(x, y))  \
  each(fdivide, __fdiv_rn(x, y), __fdividef(x, y))
// clang-format on

extern "C" {
__device__ float __nv_sinf(float);
__device__ float __nv_cosf(float);
__device__ float __nv_tanf(float);
__device__ float __nv_expf(float);
__device__ float __nv_exp10f(float);
__device__ float __nv_logf(float);
__device__ float __nv_log2f(float);
__device__ float __nv_log10f(float);
__device__ float __nv_tanhf(float);
__device__ float __nv_powf(float, float);
}

namespace ulpine_watch {

#define ULPINE_WATCH_ENUMERATOR(name, precise, intrinsic) name##_id,
enum Function : unsigned { ULPINE_WATCH_FUNCTIONS(ULPINE_WATCH_ENUMERATOR) };

/// How the program spells the call.
enum Form : unsigned { float_form, intrinsic_form, double_form };

struct Witness {
  float x, y, intrinsic;
};

/// Each part has the bits of the error above its own, so the largest values belong together.
struct RankedWitness {
  unsigned long long x, y, intrinsic;
};

/// What every call reads. Records only grow, so a stale read costs time and never loses an update.
struct alignas(32) Records {
  unsigned long long key;  ///< The site's, once the rest is ready.
  float x_low, x_high, y_low, y_high;
  float relative;
  float mixed;  ///< The error as absolute for results below 1, and as relative above.
};

struct Site {
  Records records;
  unsigned long long key;  ///< The file name's address, then line, form and function. 0 if free.
  const char* file;
  unsigned file_length;
  RankedWitness relative, mixed;
};

constexpr unsigned site_bits = 10;
constexpr unsigned site_count = 1U << site_bits;
constexpr unsigned form_shift = 4;
constexpr unsigned line_shift = 6;

struct Table {
  Site sites[site_count];
  unsigned overflowed;
};

/// One for each translation unit, so that no flag is needed at link time.
static __device__ Table table;

#ifdef __CUDA_ARCH__

/// Maps floats to integers in the same order.
static __device__ __forceinline__ unsigned ordered(float x) {
  return __float_as_uint(x) ^ (static_cast<unsigned>(__float_as_int(x) >> 31) | 0x80000000U);
}

static __device__ __forceinline__ float fast_tanh(float x) {
#if __CUDA_ARCH__ >= 750
  asm("tanh.approx.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return __nv_tanhf(x);
#endif
}

template <class Value>
static __device__ __forceinline__ Value latest(const Value& value) {
  return *const_cast<const volatile Value*>(&value);
}

static __device__ __forceinline__ void set_up(Site& site, const char* file) {
  site.file = file;
  while (file[site.file_length] != '\0') ++site.file_length;
  site.records.x_low = site.records.y_low = INFINITY;
  site.records.x_high = site.records.y_high = -INFINITY;
  __threadfence();
  atomicExch(&site.records.key, latest(site.key));
}

/// Finds or claims the call's site, searching from `site`. Null if the table is full.
static __device__ __noinline__ Site* find_site(Site* site, unsigned long long key,
                                               const char* file) {
  for (unsigned probe = 0; probe < site_count; ++probe) {
    if (site->records.key == key) return site;
    unsigned long long found = site->key;
    if (found == 0) found = atomicCAS(&site->key, 0ULL, key);
    if (found == 0) set_up(*site, file);
    if (found == 0 || found == key) {
      while (latest(site->records.key) != key) continue;
      __threadfence();
      return site;
    }
    if (++site == table.sites + site_count) site = table.sites;
  }
  table.overflowed = 1;
  return nullptr;
}

/// Picks one lane with the largest `rank` among those that want to change `record`.
static __device__ __forceinline__ bool is_elected(const float& record, unsigned rank) {
#if __CUDA_ARCH__ >= 800
  const unsigned peers = __match_any_sync(__activemask(), reinterpret_cast<size_t>(&record));
  const unsigned best = __ballot_sync(peers, rank == __reduce_max_sync(peers, rank));
  unsigned lane = 0;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane + 1 == __ffs(best);
#else
  return true;
#endif
}

/// Moves one end of a range to `x`. An argument that grows with time comes here on every call, so
/// nothing here waits for memory.
template <bool upward>
static __device__ __forceinline__ void stretch(float& end, float x) {
  if (!is_elected(end, upward ? ordered(x) : ~ordered(x))) return;
  // As integers, the bits of negative floats are in reverse order.
  int* const bits = reinterpret_cast<int*>(&end);
  unsigned* const reversed = reinterpret_cast<unsigned*>(&end);
  if (__float_as_int(x) >= 0) {
    upward ? atomicMax(bits, __float_as_int(x)) : atomicMin(bits, __float_as_int(x));
  } else {
    upward ? atomicMin(reversed, __float_as_uint(x)) : atomicMax(reversed, __float_as_uint(x));
  }
}

static __device__ __forceinline__ void raise_error(float& record, RankedWitness& kept, float error,
                                                   float size, Witness witness) {
  // fminf makes an infinite error of one that is not a number. The margin covers the roundings by
  // which a record could seem to beat itself.
  const int bits = __float_as_int(fminf(__fdiv_rn(error, size) * 1.00001f, INFINITY));
  if (!is_elected(record, bits) || atomicMax(reinterpret_cast<int*>(&record), bits) >= bits) return;
  // Only one thread gets here with these bits, so no two witnesses have the same rank.
  const unsigned long long rank = static_cast<unsigned long long>(bits) << 32;
  atomicMax(&kept.x, rank | __float_as_uint(witness.x));
  atomicMax(&kept.y, rank | __float_as_uint(witness.y));
  atomicMax(&kept.intrinsic, rank | __float_as_uint(witness.intrinsic));
}

/// How far the intrinsic is from the precise function.
struct Deviation {
  __device__ __forceinline__ Deviation(float precise, float intrinsic)
      : error(fminf(fabsf(precise - intrinsic), INFINITY)),
        // Below the normal numbers, floats are evenly spaced.
        size(fminf(fmaxf(fabsf(precise), FLT_MIN), FLT_MAX)) {}

  __device__ __forceinline__ bool beats_relative(const Records& seen) const {
    return error > seen.relative * size;
  }
  __device__ __forceinline__ bool beats_mixed(const Records& seen) const {
    return error > seen.mixed * fmaxf(size, 1.0f);
  }

  float error, size;
};

static __device__ __forceinline__ unsigned long long key_of(const char* file, unsigned call) {
  return reinterpret_cast<unsigned long long>(file) << 32 | call;
}

template <bool has_y, bool has_zeros>
static __device__ __noinline__ void update(Site* site, const char* file, unsigned call,
                                           Witness witness, float precise) {
  __builtin_assume(__isGlobal(site));
  if (site->records.key != key_of(file, call)) site = find_site(site, key_of(file, call), file);
  if (site == nullptr) return;
  __builtin_assume(__isGlobal(site));
  Records& records = site->records;
  const Records seen = records;
  if (witness.x < seen.x_low) stretch<false>(records.x_low, witness.x);
  if (witness.x > seen.x_high) stretch<true>(records.x_high, witness.x);
  if (has_y && witness.y < seen.y_low) stretch<false>(records.y_low, witness.y);
  if (has_y && witness.y > seen.y_high) stretch<true>(records.y_high, witness.y);
  const float intrinsic = witness.intrinsic;
  if (precise == intrinsic || (precise != precise && intrinsic != intrinsic)) return;
  const Deviation deviation(precise, intrinsic);
  if (deviation.beats_relative(seen)) {
    raise_error(records.relative, site->relative, deviation.error, deviation.size, witness);
  }
  if (has_zeros && deviation.beats_mixed(seen)) {
    raise_error(records.mixed, site->mixed, deviation.error, fmaxf(deviation.size, 1.0f), witness);
  }
}

/// Soon nothing is a record any more, and then this only reads. It returns true, in a way that the
/// compiler can't see through.
template <bool has_y, bool has_zeros>
static __device__ __forceinline__ bool record(Site* site, const char* file, unsigned call, float x,
                                              float y, float precise, float intrinsic) {
  __builtin_assume(__isGlobal(site));
  const Records seen = site->records;
  const Deviation deviation(precise, intrinsic);
  if ((seen.key != key_of(file, call)) | deviation.beats_relative(seen) |
      (has_zeros & deviation.beats_mixed(seen)) | (x < seen.x_low) | (x > seen.x_high) |
      (has_y & ((y < seen.y_low) | (y > seen.y_high)))) {
    update<has_y, has_zeros>(site, file, call, {x, has_y ? y : 0.0f, intrinsic}, precise);
  }
  unsigned one = 0;
  asm volatile("mov.b32 %0, 1;" : "=r"(one));
  return one != 0;
}

// A call that writes memory stops nvcc from sharing the program's loads and moving them out of
// loops, and so changes which products it fuses. An observer therefore claims to write nothing, and
// an assumption about its result keeps the call. The newer optimiser that serves sm_100 and
// later drops assumptions, and so might a later nvcc.
#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ <= 1305 && __CUDA_ARCH__ < 1000
#define ULPINE_WATCH_WRITES_NOTHING __attribute__((const))
#else
#define ULPINE_WATCH_WRITES_NOTHING
#endif

// These are not inlined, so that they share no arithmetic with the program.
#define ULPINE_WATCH_OBSERVER(name, has_y, has_zeros, precise, intrinsic)         \
  static __device__ __noinline__ ULPINE_WATCH_WRITES_NOTHING bool observe_##name( \
      Site* site, const char* file, unsigned call, float x, float y) {            \
    return record<has_y, has_zeros>(site, file, call, x, y, precise, intrinsic);  \
  }
#define ULPINE_WATCH_FLOAT_OBSERVER(name, precise, intrinsic) \
  ULPINE_WATCH_OBSERVER(name, (name##_id >= pow_id), (name##_id < tan_id), precise, intrinsic)
ULPINE_WATCH_FUNCTIONS(ULPINE_WATCH_FLOAT_OBSERVER)
// A double has no intrinsic, so only its range is kept.
ULPINE_WATCH_OBSERVER(double, true, false, 0.0f, 0.0f)

/// Where the search for a call's site begins. It is a constant once the wrapper is inlined.
static __device__ __forceinline__ Site* first_site(unsigned call) {
  return table.sites + (call * 0x9e3779b1U >> (32 - site_bits));
}

/// A wrapper's default argument. It learns the caller's place, and makes the observation when it is
/// destroyed. That is after the whole expression, which so keeps its shape and its fused products.
class Call {
 public:
  using Observer = bool (*)(Site*, const char*, unsigned, float, float);

  __host__ __device__ __forceinline__ Call(const char* file, unsigned line)
      : file_(file), call_(line << line_shift) {}
  __host__ __device__ __forceinline__ ~Call() {
    if (call_ % (1U << form_shift) == sincos_sin_id) observe(second_, call_ + 1);
    observe(first_, call_);
  }

  __host__ __device__ __forceinline__ void note(Observer first, Observer second, Function function,
                                                Form form, float x, float y) const {
    first_ = first;
    second_ = second;
    call_ |= form << form_shift | function;
    x_ = x;
    y_ = y;
  }

 private:
  __host__ __device__ __forceinline__ void observe(Observer observer, unsigned call) const {
    const bool is_recorded = observer(first_site(call), file_, call, x_, y_);
    __builtin_assume(is_recorded);
  }

  const char* file_;
  mutable unsigned call_;
  mutable Observer first_, second_;
  mutable float x_, y_;
};

#endif  // __CUDA_ARCH__

/// The host's side: each translation unit links its table into a list, which `save` writes out.
class Unit {
 public:
  using Fetch = cudaError_t (*)(Table*);

  explicit Unit(Fetch fetch) : fetch_(fetch), next_(first()) {
    first() = this;
    // The main thread's objects are destroyed before the exit handlers that shut CUDA down.
    static thread_local const AtExit at_exit;
  }

  static void save() {
    const char* folder = std::getenv("ULPINE_WATCH_FOLDER");
    if (folder == nullptr) return;
    std::string path = std::string(folder) + "/XXXXXX.watch";
    std::FILE* file = fdopen(mkstemps(&path[0], sizeof ".watch" - 1), "w");
    if (file == nullptr) return std::perror(("ulpine watch: cannot write to " + path).c_str());
    std::fputs("ulpine-watch 1\n", file);
    for (const int device : devices_in_use()) {
      int current = 0;
      cudaGetDevice(&current);
      cudaSetDevice(device);
      cudaDeviceSynchronize();
      for (const Unit* unit = first(); unit != nullptr; unit = unit->next_) unit->write(file);
      if (is_in_use(current)) cudaSetDevice(current);
    }
    std::fputs("end\n", file);
    std::fclose(file);
  }

 private:
  struct AtExit {
    pid_t process = getpid();
    ~AtExit() {
      if (process == getpid()) save();  // A forked child can't use its parent's CUDA.
    }
  };

  static const Unit*& first() {
    static const Unit* unit = nullptr;
    return unit;
  }

  /// Asks the driver, because the runtime would create a context in order to answer.
  static bool is_in_use(int device) {
    void* driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    void* state = driver == nullptr ? nullptr : dlsym(driver, "cuDevicePrimaryCtxGetState");
    unsigned flags = 0;
    int is_active = 0;
    using GetState = int (*)(int, unsigned*, int*);
    if (state != nullptr) reinterpret_cast<GetState>(state)(device, &flags, &is_active);
    return is_active != 0;
  }

  static std::vector<int> devices_in_use() {
    constexpr int most_devices = 64;
    std::vector<int> devices;
    for (int device = 0; device < most_devices; ++device) {
      if (is_in_use(device)) devices.push_back(device);
    }
    return devices;
  }

  static void write_bits(std::FILE* file, float value) {
    unsigned bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    std::fprintf(file, " %08x", bits);
  }

  static void write_witness(std::FILE* file, float error, const RankedWitness& witness) {
    write_bits(file, error);
    for (const unsigned long long part : {witness.x, witness.y, witness.intrinsic})
      std::fprintf(file, " %08x", static_cast<unsigned>(part));
  }

  void write(std::FILE* file) const {
#define ULPINE_WATCH_NAME(name, precise, intrinsic) #name,
    const char* const functions[] = {ULPINE_WATCH_FUNCTIONS(ULPINE_WATCH_NAME)};
    const char* const forms[] = {"float", "intrinsic", "double"};
    std::vector<Table> copy(1);
    const cudaError_t status = fetch_(copy.data());
    if (status != cudaSuccess) std::fprintf(file, "failure %s\n", cudaGetErrorString(status));
    if (copy[0].overflowed != 0) std::fputs("overflow\n", file);
    for (const Site& site : copy[0].sites) {
      if (site.key == 0) continue;
      std::string name(site.file_length, '?');
      cudaMemcpy(&name[0], site.file, name.size(), cudaMemcpyDeviceToHost);
      const auto call = static_cast<unsigned>(site.key);
      std::fprintf(file, "site %s %s %u", functions[call % (1U << form_shift)],
                   forms[call % (1U << line_shift) >> form_shift], call >> line_shift);
      const Records& records = site.records;
      for (const float end : {records.x_low, records.x_high, records.y_low, records.y_high})
        write_bits(file, end);
      write_witness(file, records.relative, site.relative);
      write_witness(file, records.mixed, site.mixed);
      std::fprintf(file, " %s\n", name.substr(0, name.find('\n')).c_str());
    }
  }

  Fetch fetch_;
  const Unit* next_;
};

static cudaError_t fetch_table(Table* copy) {
  return cudaMemcpyFromSymbol(copy, table, sizeof(Table));
}

static const Unit unit(fetch_table);

/// A reset clears the tables.
inline cudaError_t save_and_reset() {
  Unit::save();
  return cudaDeviceReset();
}

}  // namespace ulpine_watch

#ifndef __CUDA_ARCH__
#define cudaDeviceReset ulpine_watched_device_reset
inline cudaError_t ulpine_watched_device_reset() { return ulpine_watch::save_and_reset(); }
#else

// The overloads are spelled out. With a constrained template among them, nvcc would give the line
// of the wrapper in place of its caller's.
#define ULPINE_WATCH_API __host__ __device__ __forceinline__
#define ULPINE_WATCH_CALL \
  const ulpine_watch::Call& call = ulpine_watch::Call(__builtin_FILE(), __builtin_LINE())
#define ULPINE_WATCH_NOTE(first, second, name, form, y)                         \
  call.note(ulpine_watch::observe_##first, ulpine_watch::observe_##second,      \
            ulpine_watch::name##_id, ulpine_watch::form, static_cast<float>(x), \
            static_cast<float>(y));
#define ULPINE_WATCH_BINARY(X, Y, spelled, observer, name, form)              \
  ULPINE_WATCH_API auto ulpine_watched_##spelled(X x, Y y, ULPINE_WATCH_CALL) \
      ->decltype(spelled(x, y)) {                                             \
    ULPINE_WATCH_NOTE(observer, observer, name, form, y)                      \
    return spelled(x, y);                                                     \
  }
#define ULPINE_WATCH_SINCOS(Real, spelled, first, second, form)                    \
  ULPINE_WATCH_API void ulpine_watched_##spelled(Real x, Real* sine, Real* cosine, \
                                                 ULPINE_WATCH_CALL) {              \
    ULPINE_WATCH_NOTE(first, second, sincos_sin, form, 0)                          \
    spelled(x, sine, cosine);                                                      \
  }

// A template loses to a wrapper in a call, and is chosen only where the function's address is
// taken.
#define ULPINE_WATCH_REAL(Real, spelled, observer, name, form)                \
  ULPINE_WATCH_API Real ulpine_watched_##spelled(Real x, ULPINE_WATCH_CALL) { \
    ULPINE_WATCH_NOTE(observer, observer, name, form, 0)                      \
    return spelled(x);                                                        \
  }                                                                           \
  template <class = void>                                                     \
  ULPINE_WATCH_API Real ulpine_watched_##spelled(Real x) {                    \
    return spelled(x);                                                        \
  }
#define ULPINE_WATCH_REALS(Real, spelled, observer, name, form)    \
  ULPINE_WATCH_BINARY(Real, Real, spelled, observer, name, form)   \
  template <class = void>                                          \
  ULPINE_WATCH_API Real ulpine_watched_##spelled(Real x, Real y) { \
    return spelled(x, y);                                          \
  }
#define ULPINE_WATCH_SUFFIXED(spelled, name, form) \
  ULPINE_WATCH_REAL(float, spelled, name, name, form)

#define ULPINE_WATCH_INTEGERS(each, argument)                                                 \
  each(int, argument) each(long, argument) each(long long, argument) each(unsigned, argument) \
      each(unsigned long, argument) each(unsigned long long, argument)
#define ULPINE_WATCH_OF_INTEGER(X, name)                                  \
  ULPINE_WATCH_API double ulpine_watched_##name(X x, ULPINE_WATCH_CALL) { \
    return ulpine_watched_##name(static_cast<double>(x), call);           \
  }
#define ULPINE_WATCH_IN_STD(name)   \
  namespace std {                   \
  using ::ulpine_watched_##name;    \
  using ::ulpine_watched_##name##f; \
  }
#define ULPINE_WATCH_FAMILY(name)                                                \
  ULPINE_WATCH_SUFFIXED(name##f, name, float_form)                               \
  ULPINE_WATCH_REAL(float, name, name, name, float_form)                         \
  ULPINE_WATCH_REAL(double, name, double, name, double_form)                     \
  ULPINE_WATCH_INTEGERS(ULPINE_WATCH_OF_INTEGER, name)                           \
  inline long double ulpine_watched_##name(long double x) { return name##l(x); } \
  ULPINE_WATCH_IN_STD(name)

ULPINE_WATCH_FAMILY(sin)
ULPINE_WATCH_FAMILY(cos)
ULPINE_WATCH_FAMILY(tan)
ULPINE_WATCH_FAMILY(exp)
ULPINE_WATCH_FAMILY(exp10)
ULPINE_WATCH_FAMILY(log)
ULPINE_WATCH_FAMILY(log2)
ULPINE_WATCH_FAMILY(log10)
ULPINE_WATCH_FAMILY(tanh)

ULPINE_WATCH_SUFFIXED(__sinf, sin, intrinsic_form)
ULPINE_WATCH_SUFFIXED(__cosf, cos, intrinsic_form)
ULPINE_WATCH_SUFFIXED(__tanf, tan, intrinsic_form)
ULPINE_WATCH_SUFFIXED(__expf, exp, intrinsic_form)
ULPINE_WATCH_SUFFIXED(__exp10f, exp10, intrinsic_form)
ULPINE_WATCH_SUFFIXED(__logf, log, intrinsic_form)
ULPINE_WATCH_SUFFIXED(__log2f, log2, intrinsic_form)
ULPINE_WATCH_SUFFIXED(__log10f, log10, intrinsic_form)

ULPINE_WATCH_REALS(float, fdividef, fdivide, fdivide, float_form)
ULPINE_WATCH_REALS(float, __fdividef, fdivide, fdivide, intrinsic_form)
ULPINE_WATCH_REALS(float, powf, pow, pow, float_form)
ULPINE_WATCH_REALS(float, __powf, pow, pow, intrinsic_form)
ULPINE_WATCH_REALS(float, pow, pow, pow, float_form)
ULPINE_WATCH_REALS(double, pow, double, pow, double_form)

// With arguments of two types, pow works in double, or on the host in long double.
#define ULPINE_WATCH_POW(X, Y) ULPINE_WATCH_BINARY(X, Y, pow, double, pow, double_form)
#define ULPINE_WATCH_LONG_POW(X, Y) \
  inline long double ulpine_watched_pow(X x, Y y) { return powl(x, y); }
#define ULPINE_WATCH_BOTH_WAYS(each, X, Y) each(X, Y) each(Y, X)
#define ULPINE_WATCH_POW_WITH(Integer, unused)              \
  ULPINE_WATCH_BOTH_WAYS(ULPINE_WATCH_POW, Integer, float)  \
  ULPINE_WATCH_BOTH_WAYS(ULPINE_WATCH_POW, Integer, double) \
  ULPINE_WATCH_BOTH_WAYS(ULPINE_WATCH_LONG_POW, Integer, long double)
ULPINE_WATCH_INTEGERS(ULPINE_WATCH_POW_WITH, )
ULPINE_WATCH_INTEGERS(ULPINE_WATCH_POW, int)
ULPINE_WATCH_INTEGERS(ULPINE_WATCH_POW, long)
ULPINE_WATCH_INTEGERS(ULPINE_WATCH_POW, long long)
ULPINE_WATCH_INTEGERS(ULPINE_WATCH_POW, unsigned)
ULPINE_WATCH_INTEGERS(ULPINE_WATCH_POW, unsigned long)
ULPINE_WATCH_INTEGERS(ULPINE_WATCH_POW, unsigned long long)
ULPINE_WATCH_BOTH_WAYS(ULPINE_WATCH_POW, float, double)
ULPINE_WATCH_BOTH_WAYS(ULPINE_WATCH_LONG_POW, float, long double)
ULPINE_WATCH_BOTH_WAYS(ULPINE_WATCH_LONG_POW, double, long double)
ULPINE_WATCH_LONG_POW(long double, long double)
ULPINE_WATCH_IN_STD(pow)

ULPINE_WATCH_SINCOS(float, sincosf, sincos_sin, sincos_cos, float_form)
ULPINE_WATCH_SINCOS(float, __sincosf, sincos_sin, sincos_cos, intrinsic_form)
ULPINE_WATCH_SINCOS(float, sincos, sincos_sin, sincos_cos, float_form)
ULPINE_WATCH_SINCOS(double, sincos, double, double, double_form)

#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1208 && __CUDA_ARCH__ >= 750
ULPINE_WATCH_SUFFIXED(__tanhf, tanh, intrinsic_form)
#define __tanhf ulpine_watched___tanhf
#endif

#define __sinf ulpine_watched___sinf
#define __cosf ulpine_watched___cosf
#define __tanf ulpine_watched___tanf
#define __sincosf ulpine_watched___sincosf
#define __expf ulpine_watched___expf
#define __exp10f ulpine_watched___exp10f
#define __logf ulpine_watched___logf
#define __log2f ulpine_watched___log2f
#define __log10f ulpine_watched___log10f
#define __powf ulpine_watched___powf
#define __fdividef ulpine_watched___fdividef

#define sinf ulpine_watched_sinf
#define cosf ulpine_watched_cosf
#define tanf ulpine_watched_tanf
#define sincosf ulpine_watched_sincosf
#define expf ulpine_watched_expf
#define exp10f ulpine_watched_exp10f
#define logf ulpine_watched_logf
#define log2f ulpine_watched_log2f
#define log10f ulpine_watched_log10f
#define tanhf ulpine_watched_tanhf
#define powf ulpine_watched_powf
#define fdividef ulpine_watched_fdividef

#ifndef ULPINE_WATCH_ONLY_SUFFIXED
#define sin ulpine_watched_sin
#define cos ulpine_watched_cos
#define tan ulpine_watched_tan
#define sincos ulpine_watched_sincos
#define exp ulpine_watched_exp
#define exp10 ulpine_watched_exp10
#define log ulpine_watched_log
#define log2 ulpine_watched_log2
#define log10 ulpine_watched_log10
#define tanh ulpine_watched_tanh
#define pow ulpine_watched_pow
#endif

#endif  // __CUDA_ARCH__
#endif  // __CUDACC__
