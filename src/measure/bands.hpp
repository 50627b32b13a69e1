// Splits the first argument's range into bands, to show where in it the errors are.
#pragma once

#include <span>
#include <vector>

#include "measure/accuracy.hpp"

namespace ulpine::measure {

/// In ascending order. Each two neighbours enclose a band.
using BandEdges = std::vector<double>;

[[nodiscard]] BandEdges equal_bands(catalogue::Interval range);

/// For all finite numbers: one binade a band near 1, and ever more of them further away.
[[nodiscard]] BandEdges magnitude_bands();

/// As `measure_accuracy`, and if there are edges it also fills in `worst_by_band`.
[[nodiscard]] Accuracy measure_by_band(const catalogue::Row& row, const Arguments& arguments,
                                       std::span<const Bits> results, Judging judging,
                                       const BandEdges& edges);

}  // namespace ulpine::measure
