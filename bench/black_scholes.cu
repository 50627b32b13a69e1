// Revalues a book of European calls under scenarios for the spot price and the volatility.

#include "application.cuh"

namespace {

constexpr unsigned options = 1U << 21;
constexpr int scenarios = 16;

template <class Math, class Real>
__host__ __device__ Real normal_cdf(Real x) {
  return 0.5 * Math::erfc(x * -0.70710678118654752440);
}

template <class Math, class Real>
__host__ __device__ Real call_price(Real spot, Real strike, Real years, Real volatility,
                                    Real interest) {
  const Real spread = volatility * Math::sqrt(years);
  const Real d1 = (Math::log(spot / strike) + interest * years) / spread + 0.5 * spread;
  return spot * normal_cdf<Math>(d1) -
         strike * Math::exp(-interest * years) * normal_cdf<Math>(d1 - spread);
}

struct Market {
  double spot;
  double volatility_factor;
  double interest;
};

/// Every number is exact, so that no compiler can round it another way.
__host__ __device__ Market scenario(int index) {
  return {92.0 + index, 0.75 + (index % 4) * 0.125, (16 + index % 8 * 4) / 1024.0};
}

struct BlackScholes : bench::OneThreadEach<BlackScholes> {
  static constexpr const char* name = "Black-Scholes, double";
  static constexpr unsigned result_count = options;

  /// Strikes, then years to expiry, then volatilities.
  static std::vector<double> make_inputs() {
    std::vector<double> inputs(std::size_t{3} * options);
    for (unsigned index = 0; index < options; ++index) {
      inputs[index] = bench::uniform(index, 70, 130);
      inputs[options + index] = bench::uniform(options + index, 0.25, 5);
      inputs[2 * options + index] = bench::uniform(2 * options + index, 0.1, 0.5);
    }
    return inputs;
  }

  template <class Math>
  static __host__ __device__ auto compute(const double* inputs, unsigned index) {
    using Real = typename Math::template Real<double>;
    const Real strike = inputs[index];
    const Real years = inputs[options + index];
    const Real volatility = inputs[2 * options + index];
    Real total = 0;
    for (int each = 0; each < scenarios; ++each) {
      const Market market = scenario(each);
      total += call_price<Math, Real>(market.spot, strike, years,
                                      volatility * market.volatility_factor, market.interest);
    }
    return total / scenarios;
  }

  /// Integrates the payoff over the distribution of the final price, which needs no erfc.
  static double integrated(double strike, double years, double volatility, Market market) {
    const double spread = volatility * market.volatility_factor * std::sqrt(years);
    const double drift = market.interest * years - spread * spread / 2;
    const double start = (std::log(strike / market.spot) - drift) / spread;
    constexpr int steps = 20000;
    const double width = (std::fabs(start) + 12) / steps;
    double sum = 0;
    for (int step = 0; step <= steps; ++step) {
      const double z = start + step * width;
      const double payoff = market.spot * std::exp(drift + spread * z) - strike;
      sum += (step % 2 == 0 ? 2 : 4) * payoff * std::exp(-z * z / 2);
    }
    return sum * width / 3 / std::sqrt(2 * M_PI) * std::exp(-market.interest * years);
  }

  static bool is_right(const std::vector<double>& inputs, const std::vector<double>& results) {
    for (unsigned index = 0; index < options; index += options / 16 + 1) {
      double total = 0;
      for (int each = 0; each < scenarios; ++each) {
        total += integrated(inputs[index], inputs[options + index], inputs[2 * options + index],
                            scenario(each));
      }
      if (!bench::is_close(results[index], total / scenarios, 1e-9)) return false;
    }
    return true;
  }
};

}  // namespace

int main() { return bench::run<BlackScholes>(); }
