// Times the core functions on one core of the CPU, over an array that fits in its cache. Each
// figure is a speed over that of a scalar loop of glibc's function.

#include <immintrin.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <random>
#include <ulpine/array.hpp>
#include <vector>

// The peers for this build's widest vectors, by the names of the vector function ABI and of SLEEF.
#ifdef __AVX512F__
using Floats = __m512;
using Doubles = __m512d;
#define LIBMVEC_F(shape, name) "_ZGVeN16" shape "_" #name "f"
#define LIBMVEC_D(shape, name) "_ZGVeN8" shape "_" #name
#define SLEEF_F(name) "Sleef_" #name "f16_u10"
#define SLEEF_D(name) "Sleef_" #name "d8_u10"
#else
using Floats = __m256;
using Doubles = __m256d;
#define LIBMVEC_F(shape, name) "_ZGVdN8" shape "_" #name "f"
#define LIBMVEC_D(shape, name) "_ZGVdN4" shape "_" #name
#define SLEEF_F(name) "Sleef_" #name "f8_u10"
#define SLEEF_D(name) "Sleef_" #name "d4_u10"
#endif

// A function of one argument ignores the register that holds a second.
#define DECLARE_PEERS(name, shape)                                      \
  Floats libmvec_##name(Floats, Floats) asm(LIBMVEC_F(shape, name));    \
  Doubles libmvec_##name(Doubles, Doubles) asm(LIBMVEC_D(shape, name)); \
  Floats sleef_##name(Floats, Floats) asm(SLEEF_F(name));               \
  Doubles sleef_##name(Doubles, Doubles) asm(SLEEF_D(name))
DECLARE_PEERS(log, "v");
DECLARE_PEERS(exp, "v");
DECLARE_PEERS(pow, "vv");
DECLARE_PEERS(sin, "v");
DECLARE_PEERS(cos, "v");

namespace {

constexpr std::size_t count = 2048;
constexpr int contenders = 4;

/// The shortest of many runs, which other work on the machine can only lengthen.
template <class Work>
double seconds_for(Work work) {
  double best = INFINITY;
  for (int run = 0; run < 300; ++run) {
    const auto start = std::chrono::steady_clock::now();
    for (int repeat = 0; repeat < 8; ++repeat) {
      work();
      asm volatile("" ::: "memory");
    }
    best = std::min(
        best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best / 8;
}

template <class T, class Pack>
class Table {
 public:
  explicit Table(const char* type) : type_(type) {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): every run times the same.
    std::uniform_real_distribution<T> usual(T(0.05), 20);
    for (T& value : x_) value = usual(random);
    for (T& value : y_) value = usual(random);
  }

  template <class Glibc, class Scalar, class Array>
  void add(const char* name, Glibc glibc, Scalar scalar, Array array, Pack (*sleef)(Pack, Pack),
           Pack (*libmvec)(Pack, Pack)) {
    const double baseline = time_each<T>(glibc);
    const double times[contenders] = {
        time_each<T>(scalar), seconds_for([&] { array(x_.data(), y_.data(), results_.data()); }),
        time_each<Pack>(sleef), time_each<Pack>(libmvec)};
    std::printf("| `%s` | %s | %.1f ns |", name, type_, baseline / count * 1e9);
    for (int column = 0; column < contenders; ++column) {
      std::printf(" %.2f |", baseline / times[column]);
      products_[column] *= baseline / times[column];
    }
    std::puts("");
    ++rows_;
  }

  void print_means() const {
    std::printf("| geometric mean | %s | |", type_);
    for (const double product : products_) std::printf(" %.2f |", std::pow(product, 1.0 / rows_));
    std::puts("");
  }

 private:
  template <class Unit, class Function>
  double time_each(Function function) {
    constexpr std::size_t unit_bytes = sizeof(Unit);
    return seconds_for([function, xs = x_.data(), ys = y_.data(), results = results_.data()] {
      for (std::size_t index = 0; index < count; index += unit_bytes / sizeof(T)) {
        Unit x;
        Unit y;
        std::memcpy(&x, xs + index, sizeof x);
        std::memcpy(&y, ys + index, sizeof y);
        const Unit result = function(x, y);
        std::memcpy(results + index, &result, sizeof result);
      }
    });
  }

  const char* type_;
  std::vector<T> x_ = std::vector<T>(count);
  std::vector<T> y_ = std::vector<T>(count);
  std::vector<T> results_ = std::vector<T>(count);
  double products_[contenders] = {1, 1, 1, 1};
  int rows_ = 0;
};

#define ADD_FUNCTION(name, ...)                                                \
  table.add(                                                                   \
      #name, [](T x, [[maybe_unused]] T y) { return std::name(__VA_ARGS__); }, \
      [](T x, [[maybe_unused]] T y) { return ulpine::name(__VA_ARGS__); },     \
      [](const T* x, [[maybe_unused]] const T* y, T* out) {                    \
        ulpine::name(__VA_ARGS__, out, count);                                 \
      },                                                                       \
      sleef_##name, libmvec_##name)

template <class T, class Pack>
void measure(const char* type) {
  Table<T, Pack> table(type);
  ADD_FUNCTION(log, x);
  ADD_FUNCTION(exp, x);
  ADD_FUNCTION(pow, x, y);
  ADD_FUNCTION(sin, x);
  ADD_FUNCTION(cos, x);
  table.print_means();
}

}  // namespace

int main() {
  std::puts(
      "| Function | Type | glibc | ulpine, scalar | ulpine, array | SLEEF, 1 ULP | libmvec, 4 ULP "
      "|");
  std::puts("|---|---|---|---|---|---|---|");
  measure<double, Doubles>("double");
  measure<float, Floats>("float");
}
