#include <chrono>
#include <fstream>

#include "measure/processor.hpp"
#include "measure/routines/table.hpp"

namespace ulpine::measure {
namespace {

using catalogue::Row;

const RowRoutines* best_routines() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("fma")) return fma_routines;
#endif
  return portable_routines;
}

class Cpu final : public TimedProcessor {
 public:
  std::string name() const override {
    std::ifstream facts("/proc/cpuinfo");
    for (std::string line; std::getline(facts, line);) {
      const std::size_t colon = line.find(": ");
      if (line.starts_with("model name") && colon != std::string::npos) {
        return line.substr(colon + 2);
      }
    }
    return "unnamed CPU";
  }

  std::vector<Bits> evaluate(const Row& row, Contender contender,
                             const Arguments& arguments) const override {
    std::vector<Bits> results(arguments.size() * row.references.size());
    routines(row, contender)
        .once({arguments.x.data(), arguments.y.data(), results.data(),
               static_cast<unsigned>(arguments.size())});
    return results;
  }

  bool is_gpu() const override { return false; }

  // One core runs the lanes in turn. This many sample the range and still fit in its cache.
  unsigned lanes() const override { return 512; }

  Timer timer(const Row& row, Contender contender, LoopShape shape,
              const Arguments& starts) const override {
    const Routines& found = routines(row, contender);
    const auto loop = shape == LoopShape::wide ? found.wide_loop : found.narrow_loop;
    return [loop, &starts, count = lanes()](int iterations, Bits x_step, Bits y_step) {
      std::vector<Bits> sums(count);
      const auto start = std::chrono::steady_clock::now();
      loop({{starts.x.data(), starts.y.data(), sums.data(), count}, x_step, y_step, iterations});
      return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
  }

  std::optional<Resources> resources(const Row&, Contender) const override { return std::nullopt; }

 private:
  const Routines& routines(const Row& row, Contender contender) const {
    return table_[row.index][static_cast<int>(contender)];
  }

  const RowRoutines* table_ = best_routines();
};

}  // namespace

std::unique_ptr<TimedProcessor> open_cpu() { return std::make_unique<Cpu>(); }

}  // namespace ulpine::measure
