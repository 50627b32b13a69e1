// Runs an application with each kind of math, checks its answers, and prints one row of a table.
//
// An application has a `name`, a type `Number`, a `result_count`, `make_inputs()`,
// `is_right(inputs, results)`, `on_gpu<Math>(inputs, results)` and `on_cpu(inputs, results)`.
#pragma once

#include <cstring>
#include <thread>

#include "math.cuh"
#include "random.cuh"
#include "timing.cuh"

namespace bench {

template <class Work>
void on_all_cores(unsigned count, Work work) {
  const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
  std::vector<std::thread> threads;
  for (unsigned core = 0; core < cores; ++core) {
    threads.emplace_back([=] {
      for (unsigned index = core; index < count; index += cores) work(index);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

template <class App, class Math, class T>
__global__ void compute_each(const T* __restrict__ inputs, T* __restrict__ results) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < App::result_count) results[index] = T(App::template compute<Math>(inputs, index));
}

/// For an application in which one thread finds each result, with `compute<Math>(inputs, index)`.
template <class App>
struct OneThreadEach {
  using Number = double;

  template <class Math>
  static void on_gpu(const double* inputs, double* results) {
    compute_each<App, Math><<<blocks_for(App::result_count), block_size>>>(inputs, results);
  }

  static void on_cpu(const double* inputs, double* results) {
    on_all_cores(App::result_count, [=](unsigned index) {
      results[index] = double(App::template compute<StrictMath>(inputs, index));
    });
  }
};

inline bool is_close(double value, double expected, double tolerance) {
  return std::fabs(value - expected) <= tolerance;
}

/// Returns the exit status: 1 if an answer is wrong, or the strict bits differ.
template <class App>
int run() {
  using T = typename App::Number;
  const std::vector<T> inputs = App::make_inputs();
  const DeviceArray<T> device_inputs(inputs);
  const DeviceArray<T> device_results(App::result_count);
  bool is_right = true;
  const auto time_with = [&](auto math) {
    check(cudaMemset(device_results.data(), 0xff, App::result_count * sizeof(T)));
    const double time = median_milliseconds(
        [&] { App::template on_gpu<decltype(math)>(device_inputs.data(), device_results.data()); });
    is_right = App::is_right(inputs, device_results.to_host()) && is_right;
    return time;
  };
  const double cuda = time_with(CudaMath{});
  const double ulpine = time_with(UlpineMath{});
  const double strict = time_with(StrictMath{});

  std::vector<T> on_cpu(App::result_count);
  App::on_cpu(inputs.data(), on_cpu.data());
  const bool is_same =
      std::memcmp(on_cpu.data(), device_results.to_host().data(), on_cpu.size() * sizeof(T)) == 0;

  std::printf("| %s | %.2f ms | %.2f | %.2f | %s | %s |\n", App::name, cuda, cuda / ulpine,
              cuda / strict, is_right ? "right" : "WRONG", is_same ? "same" : "DIFFERENT");
  return is_right && is_same ? 0 : 1;
}

}  // namespace bench
