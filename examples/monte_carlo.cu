// Prices an Asian call option by simulating daily stock prices. Usage: monte_carlo [SEED]
#include <cstdio>
#include <cstdlib>

constexpr int paths = 1 << 22;
constexpr int days = 256;

/// A uniform number in (0, 1], from the SplitMix64 generator.
__device__ float uniform(unsigned long long& state) {
  unsigned long long bits = state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return (static_cast<unsigned>(bits >> 40) + 1) * 0x1p-24f;
}

__global__ void simulate(float* payoffs, unsigned long long seed, float rate, float volatility) {
  const int path = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned long long state = seed << 32 | path;
  const float step = 1.0f / days;
  const float drift = (rate - 0.5f * volatility * volatility) * step;
  float growth = 0.0f;
  float total = 0.0f;
  for (int day = 0; day < days; ++day) {
    const float radius = sqrtf(-2.0f * step * logf(uniform(state)));
    const float angle = 3.14159265f * (2.0f * uniform(state) - 1.0f);
    growth += drift + volatility * radius * cosf(angle);
    total += 100.0f * expf(growth);
  }
  payoffs[path] = expf(-rate) * fmaxf(total / days - 100.0f, 0.0f);
}

/// Replaces each payoff by its squared distance from the mean.
__global__ void deviate(float* payoffs, float mean) {
  const int path = blockIdx.x * blockDim.x + threadIdx.x;
  payoffs[path] = powf(payoffs[path] - mean, 2.0f);
}

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

double mean_of(const float* on_device) {
  static float values[paths];
  check(cudaMemcpy(values, on_device, sizeof values, cudaMemcpyDeviceToHost));
  double sum = 0;
  for (const float value : values) sum += value;
  return sum / paths;
}

int main(int argc, char** argv) {
  const unsigned long long seed = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : 1;
  float* payoffs = nullptr;
  check(cudaMalloc(&payoffs, paths * sizeof(float)));
  cudaEvent_t start = nullptr, stop = nullptr;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  // This loads the kernel, which would otherwise happen while it is timed.
  cudaFuncAttributes attributes;
  check(cudaFuncGetAttributes(&attributes, simulate));

  check(cudaEventRecord(start));
  simulate<<<paths / 256, 256>>>(payoffs, seed, 0.05f, 0.2f);
  check(cudaEventRecord(stop));
  const double price = mean_of(payoffs);
  deviate<<<paths / 256, 256>>>(payoffs, static_cast<float>(price));
  const double variance = mean_of(payoffs);

  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, start, stop));
  std::printf("price = %.9g\nvariance = %.9g\ntime = %.4f ms\n", price, variance, milliseconds);
}
