// Each function's speed over CUDA's on arguments that real programs bring, and a loop over a tidy
// range does not.

#include <cmath>
#include <random>
#include <string>
#include <ulpine/ulpine.hpp>

#include "timing.cuh"

namespace bench {
namespace {

constexpr unsigned threads = 1U << 19;
constexpr int iterations = 64;

/// `step` is zero, but keeps the compiler from moving any part of a call out of the loop.
template <class T, class Function>
__global__ void repeat(T* sums, const T* xs, const T* ys, T step, Function function) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  T x = xs[index];
  T y = ys[index];
  T sum = 0;
#pragma unroll 1
  for (int round = 0; round < iterations; ++round, x += step, y += step) sum += function(x, y);
  sums[index] = sum;
}

/// Uniform in [low, high], except for a share of zeros.
struct Draw {
  double low;
  double high;
  double zero_share = 0;
};

struct Case {
  const char* name;
  Draw x;
  Draw y = {0.05, 4};
};

template <class T>
std::vector<T> drawn(Draw draw, unsigned seed) {
  std::mt19937 engine(seed);
  std::uniform_real_distribution<double> unit;
  std::vector<T> values(threads);
  for (T& value : values) {
    value = unit(engine) < draw.zero_share ? 0 : draw.low + (draw.high - draw.low) * unit(engine);
  }
  return values;
}

template <class T, class Cuda, class Ulpine>
void print_row(const char* name, const std::vector<Case>& cases, Cuda cuda, Ulpine ulpine) {
  std::printf("| `%s` | %s |", name, sizeof(T) == 4 ? "float" : "double");
  const DeviceArray<T> sums(threads);
  for (const Case& one : cases) {
    const DeviceArray<T> x(drawn<T>(one.x, 1));
    const DeviceArray<T> y(drawn<T>(one.y, 2));
    const auto time = [&](auto function) {
      return median_milliseconds([&] {
        repeat<<<blocks_for(threads), block_size>>>(sums.data(), x.data(), y.data(), T{0},
                                                    function);
      });
    };
    std::printf(" %.2f |", time(cuda) / time(ulpine));
  }
  std::printf("\n");
}

void print_heading(const std::vector<Case>& cases) {
  std::string names = "\n| Function | Type |";
  std::string rule = "|---|---|";
  for (const Case& one : cases) {
    names += std::string(" ") + one.name + " |";
    rule += "---|";
  }
  std::printf("%s\n%s\n", names.c_str(), rule.c_str());
}

#define BENCH_ROW(T, name, cases, cuda_call, ulpine_call)                             \
  print_row<T>(                                                                       \
      name, cases, [] __device__(T x, [[maybe_unused]] T y) { return T(cuda_call); }, \
      [] __device__(T x, [[maybe_unused]] T y) { return ulpine_call; })
#define BENCH_SAME(T, cases, function, ...) \
  BENCH_ROW(T, #function, cases, ::function(__VA_ARGS__), ulpine::function(__VA_ARGS__))

std::vector<Case> near_zero(Draw usual) {
  const Draw some_zeros{usual.low, usual.high, 0.125};
  return {{"Usual", usual},
          {"All zeros", {0, 0}, {0, 0}},
          {"An eighth zeros", some_zeros},
          {"Below 1e-12", {0, 1e-12}},
          {"Below 1e-3", {0, 1e-3}}};
}

/// The functions that lead on their usual range.
void measure_near_zero() {
  const std::vector<Case> cases = near_zero({0.05, 20});
  print_heading(cases);
  BENCH_SAME(double, cases, log, x);
  BENCH_SAME(double, cases, log2, x);
  BENCH_SAME(double, cases, log10, x);
  BENCH_SAME(double, cases, log1p, x);
  BENCH_SAME(double, cases, exp, x);
  BENCH_SAME(double, cases, exp2, x);
  BENCH_SAME(double, cases, exp10, x);
  BENCH_SAME(double, cases, pow, x, y);
  BENCH_SAME(double, cases, sqrt, x);
  BENCH_SAME(double, cases, cbrt, x);
  BENCH_SAME(double, cases, rcbrt, x);
  BENCH_SAME(double, cases, hypot, x, y);
  BENCH_SAME(double, cases, sin, x);
  BENCH_SAME(double, cases, cos, x);
  BENCH_SAME(double, cases, tan, x);
  BENCH_SAME(double, near_zero({-1, 1}), asin, x);
  BENCH_SAME(double, near_zero({-1, 1}), acos, x);
  BENCH_SAME(double, cases, atan, x);
  BENCH_SAME(double, cases, atan2, x, y);
  BENCH_SAME(double, cases, tanh, x);
  BENCH_SAME(double, cases, erfc, x);
  BENCH_SAME(float, cases, log, x);
  BENCH_SAME(float, cases, log2, x);
  BENCH_SAME(float, cases, log10, x);
  BENCH_SAME(float, cases, log1p, x);
  BENCH_SAME(float, cases, pow, x, y);
  BENCH_SAME(float, cases, hypot, x, y);
  BENCH_SAME(float, cases, sin, x);
  BENCH_SAME(float, cases, cos, x);
  BENCH_SAME(float, cases, erfc, x);
}

void measure_underflow() {
  const auto around = [](double edge) -> std::vector<Case> {
    return {{"Around the underflow", {0.9 * edge, 1.1 * edge}},
            {"Far beyond it", {1e3 * edge, 10 * edge}}};
  };
  print_heading(around(0));
  BENCH_SAME(double, around(-730), exp, x);
  BENCH_SAME(double, around(-1050), exp2, x);
  BENCH_SAME(double, around(-315), exp10, x);
  BENCH_SAME(double, around(27), erfc, x);
  BENCH_SAME(float, around(10), erfc, x);
}

template <class T>
void measure_powers(bool with_heading) {
  const double tiny = sizeof(T) == 4 ? 1e-6 : 1e-45;
  const std::vector<Case> cases{{"Positive base", {0.05, 20}, {7, 7}},
                                {"Either sign", {-20, 20}, {7, 7}},
                                {"An eighth zeros", {0.05, 20, 0.125}, {7, 7}},
                                {"Underflow", {0, tiny}, {7, 7}},
                                {"Either sign, and underflow", {-tiny, tiny}, {7, 7}}};
  if (with_heading) print_heading(cases);
  BENCH_ROW(T, "pow(x, y)", cases, ::pow(x, y), ulpine::pow(x, y));
  BENCH_ROW(T, "pow(x, 7.0)", cases, ::pow(x, T{7}), ulpine::pow(x, T{7}));
  BENCH_ROW(T, "pow(x, 2.0)", cases, ::pow(x, T{2}), ulpine::pow(x, T{2}));
  BENCH_ROW(T, "pown(x, n)", cases, ::pow(x, int(y)), ulpine::pown(x, int(y)));
  BENCH_ROW(T, "pown<7>(x)", cases, ::pow(x, T{7}), ulpine::pown<7>(x));
}

}  // namespace
}  // namespace bench

int main() {
  bench::measure_near_zero();
  bench::measure_underflow();
  bench::measure_powers<double>(true);
  bench::measure_powers<float>(false);
}
