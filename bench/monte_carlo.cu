// Finds the mean price, as an Asian option needs it, along paths of geometric Brownian motion, with
// Box-Muller normals.

#include <numeric>

#include "application.cuh"

namespace {

constexpr unsigned paths = 1U << 20;
constexpr int steps = 64;
constexpr double spot = 100;
constexpr double rate = 0.05;
constexpr double volatility = 0.2;

struct MonteCarlo : bench::OneThreadEach<MonteCarlo> {
  static constexpr const char* name = "Monte Carlo paths, double";
  static constexpr unsigned result_count = paths;

  /// The drift and the diffusion of one step of a year.
  static std::vector<double> make_inputs() {
    return {(rate - volatility * volatility / 2) / steps, volatility / std::sqrt(steps)};
  }

  /// The mean price along one path.
  template <class Math>
  static __host__ __device__ auto compute(const double* inputs, unsigned path) {
    using Real = typename Math::template Real<double>;
    const Real drift = inputs[0];
    const Real diffusion = inputs[1];
    Real price = spot;
    Real total = 0;
    for (int step = 0; step < steps; step += 2) {
      const std::uint64_t bits = bench::random_bits(std::uint64_t{path} * steps + step);
      const Real first = bench::unit_interval(static_cast<std::uint32_t>(bits));
      const Real second = bench::unit_interval(static_cast<std::uint32_t>(bits >> 32));
      const Real radius = diffusion * Math::sqrt(-2.0 * Math::log(first));
      const auto [sine, cosine] = Math::sincos(second * (2 * M_PI));
      price *= Math::exp(drift + radius * cosine);
      total += price;
      price *= Math::exp(drift + radius * sine);
      total += price;
    }
    return total / steps;
  }

  /// The expected price grows at the interest rate. The mean must be within four standard errors.
  static bool is_right(const std::vector<double>& /*inputs*/, const std::vector<double>& results) {
    double expected = 0;
    for (int step = 1; step <= steps; ++step)
      expected += spot * std::exp(rate * step / steps) / steps;
    const double mean = std::accumulate(results.begin(), results.end(), 0.0) / paths;
    return bench::is_close(mean, expected, 4 * spot * volatility / std::sqrt(3.0 * paths));
  }
};

}  // namespace

int main() { return bench::run<MonteCarlo>(); }
