#include "measure/accuracy.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <tuple>

namespace ulpine::measure {
namespace {

using catalogue::binary32;
using catalogue::binary64;
using catalogue::Row;

/// An estimate within 2^10 ULP of a double is within 2^-19 ULP of a float, far less than this.
constexpr double screening_margin = 0x1p-16;

double share_of_bound(catalogue::Bound bound, double ulps, double absolute) {
  if (bound.absolute == 0) return ulps / bound.ulps;
  if (bound.ulps == 0) return absolute / bound.absolute;
  return std::min(ulps / bound.ulps, absolute / bound.absolute);
}

bool is_within_bound(const Row& row, const Sample& sample) {
  if (row.bound.ulps == 0.5) {
    return sample.ulps == 0 || sample.result == sample.nearest;
  }
  return sample.ulps < row.bound.ulps || sample.absolute < row.bound.absolute;
}

void keep_worse(const Row& row, std::optional<Sample>& kept, const std::optional<Sample>& other) {
  // Of equal errors the lowest argument wins, so the order of threads does not show.
  const auto rank = [&row](const Sample& sample) {
    return std::tuple(share_of_bound(row.bound, sample.ulps, sample.absolute), ~sample.x,
                      ~sample.y);
  };
  if (other && (!kept || rank(*other) > rank(*kept))) kept = other;
}

void record(const Row& row, const Sample& sample, Accuracy& accuracy) {
  keep_worse(row, accuracy.worst, sample);
  if (!is_within_bound(row, sample)) ++accuracy.beyond_bound;
  if (sample.wrong_special && row.has_fixed_bits()) {
    ++accuracy.wrong_specials;
    keep_worse(row, accuracy.wrong_special_example, sample);
  }
}

constexpr double undecided = std::numeric_limits<double>::quiet_NaN();

/// The share of its bound that a float result uses, as far as `estimate` can tell.
double screen(catalogue::Bound bound, double estimate, Bits result, Bits canonical_nan) {
  if (std::isnan(estimate)) return result == canonical_nan ? 0 : undecided;
  const double value = binary32.value_of(result);
  const double magnitude = std::fabs(estimate);
  if (magnitude >= 0x1p128 || estimate == 0) {
    return result == binary32.bits_of(estimate) ? 0 : undecided;
  }
  if (!std::isfinite(value)) return undecided;
  if (value == 0 && std::signbit(value) != std::signbit(estimate)) return undecided;

  constexpr double min_normal = std::numeric_limits<float>::min();
  const auto binade = std::bit_cast<double>(std::bit_cast<Bits>(std::max(magnitude, min_normal)) &
                                            binary64.infinity());
  const double absolute = std::fabs(value - estimate);
  const double ulps = absolute / (binade * std::numeric_limits<float>::epsilon());
  // The estimate may lie on the other side of a power of two than the exact result does.
  if (ulps < 4 && binade > min_normal && std::fabs(value) < binade) return undecided;
  const double share = share_of_bound(bound, ulps, absolute);
  return std::fabs(share - 1) < screening_margin ? undecided : share;
}

void judge_screened(const Row& row, const Arguments& arguments, std::span<const Bits> results,
                    std::size_t output, Accuracy& accuracy) {
  Oracle oracle(row);
  const std::size_t outputs = row.references.size();
  const auto judge = [&](std::size_t call) {
    return oracle.judge(arguments.x[call], arguments.y_at(call), output,
                        results[call * outputs + output]);
  };
  const catalogue::Reference reference = row.references[output];
  const Bits canonical_nan = binary32.canonical_nan();
  double worst_share = -1;
  std::size_t worst_call = 0;
  for (std::size_t call = 0; call < arguments.size(); ++call) {
    const double estimate = reference.estimate(binary32.value_of(arguments.x[call]),
                                               row.value_of_y(arguments.y_at(call)));
    const double share =
        screen(row.bound, estimate, results[call * outputs + output], canonical_nan);
    if (std::isnan(share)) record(row, judge(call), accuracy);
    if (share > 1) ++accuracy.beyond_bound;
    if (share > worst_share) {
      worst_share = share;
      worst_call = call;
    }
  }
  if (worst_share >= 0) keep_worse(row, accuracy.worst, judge(worst_call));
}

}  // namespace

void Accuracy::add(const Row& row, const Accuracy& part) {
  calls += part.calls;
  beyond_bound += part.beyond_bound;
  wrong_specials += part.wrong_specials;
  keep_worse(row, worst, part.worst);
  keep_worse(row, wrong_special_example, part.wrong_special_example);
}

Accuracy measure_accuracy(const Row& row, const Arguments& arguments, std::span<const Bits> results,
                          Judging judging) {
  Accuracy accuracy;
  accuracy.calls = arguments.size();
  const std::size_t outputs = row.references.size();
  if (judging == Judging::screened && row.format.is_float()) {
    for (std::size_t output = 0; output < outputs; ++output) {
      judge_screened(row, arguments, results, output, accuracy);
    }
    return accuracy;
  }
  Oracle oracle(row);
  for (std::size_t index = 0; index < results.size(); ++index) {
    const std::size_t call = index / outputs;
    record(row,
           oracle.judge(arguments.x[call], arguments.y_at(call), index % outputs, results[index]),
           accuracy);
  }
  return accuracy;
}

}  // namespace ulpine::measure
