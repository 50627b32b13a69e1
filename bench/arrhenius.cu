// Sums the rates A * T^b * exp(-E/T) of a reaction mechanism in each cell of a flame.

#include "application.cuh"

namespace {

constexpr unsigned cells = 1U << 19;
constexpr unsigned reactions = 128;

struct Arrhenius : bench::OneThreadEach<Arrhenius> {
  static constexpr const char* name = "Arrhenius rates, double";
  static constexpr unsigned result_count = cells;

  /// The temperatures, and then A, b and E of each reaction.
  static std::vector<double> make_inputs() {
    std::vector<double> inputs;
    const auto draw = [&](double low, double high) {
      inputs.push_back(bench::uniform(inputs.size(), low, high));
    };
    for (unsigned cell = 0; cell < cells; ++cell) draw(300, 2500);
    for (unsigned reaction = 0; reaction < reactions; ++reaction) {
      draw(1e6, 1e13);
      draw(-2, 3);
      draw(0, 25000);
    }
    return inputs;
  }

  template <class Math>
  static __host__ __device__ auto compute(const double* inputs, unsigned cell) {
    using Real = typename Math::template Real<double>;
    const Real temperature = inputs[cell];
    Real total = 0;
    for (const double* reaction = inputs + cells; reaction < inputs + cells + 3 * reactions;
         reaction += 3) {
      total +=
          reaction[0] * Math::pow(temperature, reaction[1]) * Math::exp(-reaction[2] / temperature);
    }
    return total;
  }

  static bool is_right(const std::vector<double>& inputs, const std::vector<double>& results) {
    for (unsigned cell = 0; cell < cells; cell += 509) {
      const long double temperature = inputs[cell];
      long double total = 0;
      for (unsigned first = cells; first < inputs.size(); first += 3) {
        total += inputs[first] *
                 expl(inputs[first + 1] * logl(temperature) - inputs[first + 2] / temperature);
      }
      if (!bench::is_close(static_cast<double>(results[cell] / total), 1, 1e-13)) return false;
    }
    return true;
  }
};

}  // namespace

int main() { return bench::run<Arrhenius>(); }
