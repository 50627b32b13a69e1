#include "measure/bands.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ulpine::measure {

BandEdges equal_bands(catalogue::Interval range) {
  constexpr int bands = 64;
  BandEdges edges;
  for (int edge = 0; edge <= bands; ++edge) {
    edges.push_back(std::lerp(range.low, range.high, static_cast<double>(edge) / bands));
  }
  return edges;
}

BandEdges magnitude_bands() {
  constexpr double largest = std::numeric_limits<double>::max();
  BandEdges edges{-largest, -1, 0, 1, largest};
  for (const int exponent : {1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 48, 64, 96, 128, 512}) {
    const double power = std::ldexp(1.0, exponent);
    edges.insert(edges.end(), {-power, -1 / power, 1 / power, power});
  }
  std::ranges::sort(edges);
  return edges;
}

Accuracy measure_by_band(const catalogue::Row& row, const Arguments& arguments,
                         std::span<const Bits> results, Judging judging, const BandEdges& edges) {
  if (edges.empty()) return measure_accuracy(row, arguments, results, judging);

  struct Calls {
    Arguments arguments;
    std::vector<Bits> results;
  };
  // Element i is the band that ends at edge i. No band ends at the first, so that element takes
  // the infinities and NaNs.
  std::vector<Calls> bands(edges.size());
  const std::size_t outputs = row.references.size();
  for (std::size_t call = 0; call < arguments.size(); ++call) {
    const double x = row.format.value_of(arguments.x[call]);
    const auto end = std::upper_bound(edges.begin() + 1, edges.end() - 1, x);
    Calls& band = bands[std::isfinite(x) ? end - edges.begin() : 0];
    band.arguments.add(arguments.x[call], arguments.y_at(call));
    for (const Bits result : results.subspan(call * outputs, outputs)) {
      band.results.push_back(result);
    }
  }

  Accuracy accuracy;
  for (std::size_t end = 0; end < bands.size(); ++end) {
    if (bands[end].results.empty()) continue;
    Accuracy part = measure_accuracy(row, bands[end].arguments, bands[end].results, judging);
    if (end > 0) part.worst_by_band[{edges[end - 1], edges[end]}] = part.worst;
    accuracy.add(row, part);
  }
  return accuracy;
}

}  // namespace ulpine::measure
