// Times out[i] = f(in[i]) over arrays far larger than the cache, where a function's table must
// share the cache with the stream. Prints ulpine's speed over CUDA's.

#include <ulpine/ulpine.hpp>

#include "random.cuh"
#include "timing.cuh"

namespace {

constexpr std::size_t array_bytes = std::size_t{1} << 29;

template <class T, int width>
struct alignas(width * sizeof(T)) Pack {
  T values[width];
};

template <class T>
__global__ void fill(T* values, double low, double high) {
  const std::size_t index = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  values[index] = static_cast<T>(bench::uniform(index, low, high));
}

template <class T, int width, class Function>
__global__ void apply(const Pack<T, width>* in, Pack<T, width>* out, Function function) {
  const std::size_t index = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  Pack<T, width> pack = in[index];
  for (T& value : pack.values) value = function(value);
  out[index] = pack;
}

template <class T, int width, class Function>
double time_of(const T* in, T* out, Function function) {
  using Packs = Pack<T, width>;
  return bench::median_milliseconds([&] {
    apply<<<bench::blocks_for(array_bytes / sizeof(Packs)), bench::block_size>>>(
        reinterpret_cast<const Packs*>(in), reinterpret_cast<Packs*>(out), function);
  });
}

/// Memory's speed drifts by more than these kernels differ, so they take turns.
template <class T, int width, class Cuda, class Ulpine>
double speed_over(const T* in, T* out, Cuda cuda, Ulpine ours) {
  std::array<double, 9> ratios{};
  for (double& ratio : ratios)
    ratio = time_of<T, width>(in, out, cuda) / time_of<T, width>(in, out, ours);
  std::sort(ratios.begin(), ratios.end());
  return ratios[ratios.size() / 2];
}

struct Range {
  double low;
  double high;
};

template <class T, class Cuda, class Ulpine>
void compare(const char* name, Range wide, Cuda cuda, Ulpine ours) {
  constexpr std::size_t count = array_bytes / sizeof(T);
  constexpr int widest = 16 / sizeof(T);
  const bench::DeviceArray<T> in(count);
  const bench::DeviceArray<T> out(count);
  std::printf("| `%s` | %s |", name, sizeof(T) == 4 ? "float" : "double");
  for (const Range range : {Range{0.05, 20}, wide}) {
    fill<<<bench::blocks_for(count), bench::block_size>>>(in.data(), range.low, range.high);
    std::printf(" %.2f |", speed_over<T, 1>(in.data(), out.data(), cuda, ours));
    std::printf(" %.2f |", speed_over<T, widest>(in.data(), out.data(), cuda, ours));
  }
  std::printf(" %g to %g |\n", wide.low, wide.high);
}

template <class T>
void compare_all() {
  const double exp_limit = sizeof(T) == 4 ? 110 : 760;
  // Read at run time, so that CUDA's pow can't be specialized for it.
  const volatile T exponent = T(2.4);
  const T y = exponent;
  compare<T>(
      "log", {0, 1e30}, [] __device__(T x) { return log(x); },
      [] __device__(T x) { return ulpine::log(x); });
  compare<T>(
      "exp", {-exp_limit, exp_limit}, [] __device__(T x) { return exp(x); },
      [] __device__(T x) { return ulpine::exp(x); });
  compare<T>(
      "pow", {0, 1e12}, [y] __device__(T x) { return pow(x, y); },
      [y] __device__(T x) { return ulpine::pow(x, y); });
  compare<T>(
      "sin", {-1e5, 1e5}, [] __device__(T x) { return sin(x); },
      [] __device__(T x) { return ulpine::sin(x); });
  compare<T>(
      "cos", {-1e5, 1e5}, [] __device__(T x) { return cos(x); },
      [] __device__(T x) { return ulpine::cos(x); });
}

}  // namespace

int main() {
  std::puts(
      "| Function | Type | 1 a thread | 16 bytes a thread | 1, wide | 16 bytes, wide | Wide range "
      "|");
  std::puts("|---|---|---|---|---|---|---|");
  compare_all<double>();
  compare_all<float>();
}
