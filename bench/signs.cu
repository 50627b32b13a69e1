// Times the exact signs against the plain expressions, on random data held in registers. Then it
// checks near-ties, where the exact path runs, against the CPU.

#include <ulpine/signs.hpp>

#include "random.cuh"
#include "timing.cuh"

namespace {

constexpr unsigned threads = 1U << 20;
constexpr int iterations = 1024;

template <class T>
struct Arguments {
  T v[6];
};

template <class T>
__host__ __device__ int sign_of(T value) {
  return int{value > 0} - int{value < 0};
}

struct Linear {
  static constexpr const char* name = "linear_sign";
  static constexpr int count = 5;

  template <bool is_exact, class T>
  static __host__ __device__ int sign(const T (&v)[6]) {
    if constexpr (is_exact) return ulpine::linear_sign(v[0], v[1], v[2], v[3], v[4]);
    return sign_of(v[0] * v[1] + v[2] * v[3] + v[4]);
  }

  template <class T>
  static void make_near_tie(T (&v)[6]) {
    v[4] = -(v[0] * v[1] + v[2] * v[3]);
  }
};

struct Orientation {
  static constexpr const char* name = "orient2d";
  static constexpr int count = 6;

  template <bool is_exact, class T>
  static __host__ __device__ int sign(const T (&v)[6]) {
    if constexpr (is_exact) return ulpine::orient2d(v[0], v[1], v[2], v[3], v[4], v[5]);
    return sign_of((v[0] - v[4]) * (v[3] - v[5]) - (v[1] - v[5]) * (v[2] - v[4]));
  }

  template <class T>
  static void make_near_tie(T (&v)[6]) {
    v[4] = (v[0] + 2 * v[2]) / 3;
    v[5] = (v[1] + 2 * v[3]) / 3;
  }
};

/// The test point moves, as when one line is tested against many points.
template <class Test, bool is_exact, class T>
__global__ void count_signs(const Arguments<T>* starts, T step, int repeats, int* totals) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  Arguments<T> arguments = starts[index];
  int total = 0;
#pragma unroll 4
  for (int repeat = 0; repeat < repeats; ++repeat) {
    total += Test::template sign<is_exact>(arguments.v);
    arguments.v[Test::count == 5 ? 1 : 4] += step;
    arguments.v[Test::count == 5 ? 3 : 5] -= step;
  }
  totals[index] = total;
}

template <class Test, class T>
bool compare() {
  std::vector<Arguments<T>> starts(threads);
  std::uint64_t draws = 0;
  for (Arguments<T>& start : starts) {
    for (T& value : start.v) value = static_cast<T>(bench::uniform(draws++, -10, 10));
  }
  const bench::DeviceArray<int> totals(threads);
  const auto time_of = [&](auto kernel, const bench::DeviceArray<Arguments<T>>& arguments,
                           int repeats) {
    return bench::median_milliseconds([&] {
      kernel<<<bench::blocks_for(threads), bench::block_size>>>(arguments.data(), T(0.001), repeats,
                                                                totals.data());
    });
  };
  const bench::DeviceArray<Arguments<T>> ordinary(starts);
  const double plain = time_of(count_signs<Test, false, T>, ordinary, iterations);
  const double exact = time_of(count_signs<Test, true, T>, ordinary, iterations);

  for (Arguments<T>& start : starts) Test::make_near_tie(start.v);
  time_of(count_signs<Test, true, T>, bench::DeviceArray<Arguments<T>>(starts), 1);
  const std::vector<int> signs = totals.to_host();
  bool is_same = true;
  for (unsigned index = 0; index < threads; ++index) {
    is_same = is_same && signs[index] == Test::template sign<true>(starts[index].v);
  }
  std::printf("| `%s` | %s | %.2f | %s |\n", Test::name, sizeof(T) == 4 ? "float" : "double",
              exact / plain, is_same ? "same" : "DIFFERENT");
  return is_same;
}

}  // namespace

int main() {
  std::puts("| Function | Type | Time over the plain expression | Near-ties on CPU and GPU |");
  std::puts("|---|---|---|---|");
  const bool results[] = {compare<Linear, float>(), compare<Linear, double>(),
                          compare<Orientation, float>(), compare<Orientation, double>()};
  return std::count(results, results + 4, false) == 0 ? 0 : 1;
}
