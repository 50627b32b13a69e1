// Shapes of code in which a function that wins a plain loop can lose: the compiler merges, hoists
// or folds CUDA's calls, or the calls are so many that their size counts. The tests limit the
// instructions of these kernels.

#include <cmath>
#include <ulpine/ulpine.hpp>

#include "timing.cuh"

namespace bench {

constexpr unsigned threads = 1U << 20;
constexpr int iterations = 200;

/// Values that a program would find once, on the host.
struct Constants {
  double log_ten = ulpine::log(10.0);
  double root_two_pi = ulpine::sqrt(2 * M_PI);
  double root_e = ulpine::exp(0.5);
};

}  // namespace bench

// In the body, `x` is from [0.1, 2.1) and moves on in each round, `fixed` stays, and `sum` is kept.
#define BENCH_KERNEL(name, library, T, rounds, ...)                                  \
  extern "C" __global__ void name(double* sums, const double* xs, int count,         \
                                  [[maybe_unused]] bench::Constants given) {         \
    namespace math = library;                                                        \
    const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;                    \
    const T fixed = static_cast<T>(xs[index]);                                       \
    T x = fixed;                                                                     \
    T sum = 0;                                                                       \
    _Pragma("unroll 1") for (int round = 0; round < rounds; ++round, x += T(1e-3)) { \
      __VA_ARGS__;                                                                   \
    }                                                                                \
    sums[index] = sum;                                                               \
  }

#define BENCH_SHAPES(SHAPE)                                                                      \
  SHAPE(once, double, count, sum += math::exp(x))                                                \
  SHAPE(repeated, double, count,                                                                 \
        sum += math::exp(x) * (1 + math::exp(x) * (2 + math::exp(x) * (3 + math::exp(x)))))      \
  SHAPE(repeated_sqrt, double, count, sum = (sum + math::sqrt(x)) * math::exp(-x);               \
        sum = (sum + math::sqrt(x)) * math::exp(-2 * x) + math::sqrt(x))                         \
  SHAPE(repeated_float, float, count, sum = (sum + math::log(x)) / x; sum *= math::log(x))       \
  SHAPE(invariant_exp, double, count, sum = sum * 0.5 + math::exp(fixed))                        \
  SHAPE(invariant_log, double, count, sum = sum * 0.5 + math::log(fixed))                        \
  SHAPE(invariant_pow, double, count, sum += math::exp(x) * math::pow(fixed, 1.7))               \
  SHAPE(invariant_sqrt, double, count, sum = x / (sum + math::sqrt(fixed)))                      \
  SHAPE(invariant_float, float, count, sum += x * math::log(fixed) * math::pow(fixed, 1.7F))     \
  SHAPE(constants, double, 1, sum = x * math::log(10.0) / math::sqrt(2 * M_PI) * math::exp(0.5)) \
  SHAPE(sin_and_cos, double, count, sum += math::sin(x) * math::cos(x))                          \
  SHAPE(sin_and_cos_float, float, count, sum += math::sin(x) * math::cos(x))                     \
  SHAPE(one_base, double, count,                                                                 \
        sum += math::pow(x, 0.7) * math::pow(x, -0.2) + math::pow(x, 1.5))                       \
  SHAPE(square, double, count, sum += math::pow(x - 1, 2.0))                                     \
  SHAPE(square_float, float, count, sum += math::pow(x - 1, 2.0F))                               \
  SHAPE(vanishing_float, float, count, sum += math::pow((x - 1) * 0.02F, 20.0F))                 \
  SHAPE(many_exps, double, count / 16,                                                           \
        _Pragma("unroll") for (int gate = 1; gate <= 48; ++gate) sum =                           \
            sum * 0.5 + math::exp(x * (gate - 24.5)))

#define BENCH_BOTH(shape, ...) \
  BENCH_KERNEL(cuda_##shape, std, __VA_ARGS__) BENCH_KERNEL(ulpine_##shape, ulpine, __VA_ARGS__)
BENCH_SHAPES(BENCH_BOTH)

// The way round for constants.
BENCH_KERNEL(ulpine_given_constants, ulpine, double, 1,
             sum = x * given.log_ten / given.root_two_pi * given.root_e)

int main() {
  using namespace bench;
  std::vector<double> values(threads);
  for (unsigned index = 0; index < threads; ++index) values[index] = 0.1 + index % 101 * 0.0198;
  const DeviceArray<double> xs(values);
  const DeviceArray<double> sums(threads);
  const auto time = [&](auto kernel) {
    const Constants given;
    return median_milliseconds([&] {
      // The shortest kernels take only microseconds.
      for (int launch = 0; launch < 10; ++launch) {
        kernel<<<blocks_for(threads), block_size>>>(sums.data(), xs.data(), iterations, given);
      }
    });
  };
  std::printf("| Shape | Speed over CUDA's |\n|---|---|\n");
#define BENCH_ROW(shape, ...) \
  std::printf("| `%s` | %.2f |\n", #shape, time(cuda_##shape) / time(ulpine_##shape));
  BENCH_SHAPES(BENCH_ROW)
  std::printf("| `given_constants` | %.2f |\n",
              time(cuda_constants) / time(ulpine_given_constants));
}
