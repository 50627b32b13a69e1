#include "measure/sampling.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <numeric>
#include <utility>

#include "measure/big_float.hpp"
#include "measure/random.hpp"

namespace ulpine::measure {
namespace {

using catalogue::bits_of_int;
using catalogue::NumberFormat;
using catalogue::Row;
using catalogue::SecondArgument;

std::vector<Bits> boundaries_of(const Row& row) {
  const NumberFormat& format = row.format;
  std::vector<Bits> magnitudes{0, format.min_normal(), format.bits_of(1), format.infinity() - 1};
  for (const double boundary : row.boundaries) {
    // Both types share a list, and a float can't hold all of it.
    const Bits magnitude = format.bits_of(boundary);
    if (magnitude != 0 && magnitude != format.infinity()) magnitudes.push_back(magnitude);
  }
  return magnitudes;
}

std::vector<Bits> special_reals(const Row& row) {
  const NumberFormat& format = row.format;
  const Bits quiet_nan = format.infinity() | format.min_normal() / 2;
  const Bits signalling_nan = format.infinity() | 1;
  std::vector<Bits> values{quiet_nan, signalling_nan, format.sign_bit() - 1};
  for (const double value : {0.25, 0.5, 1.5, 2.0, 2.5, 3.0, 4.0, 10.0}) {
    values.push_back(format.bits_of(value));
  }
  for (const Bits boundary : boundaries_of(row)) {
    if (boundary != 0) values.push_back(boundary - 1);
    values.insert(values.end(), {boundary, boundary + 1});
  }
  for (const Bits magnitude : std::vector(values)) values.push_back(magnitude | format.sign_bit());
  return values;
}

std::vector<Bits> special_integers() {
  std::vector<Bits> values{0, bits_of_int(INT_MIN), bits_of_int(INT_MAX), bits_of_int(-INT_MAX)};
  for (int shift = 1; shift < 31; ++shift) {
    for (const int value : {(1 << shift) - 1, 1 << shift, (1 << shift) + 1}) {
      values.insert(values.end(), {bits_of_int(value), bits_of_int(-value)});
    }
  }
  return values;
}

/// C++ leaves open the order in which operands are evaluated, so no expression here draws twice.
class Sampler {
 public:
  Sampler(const Row& row, std::uint64_t seed)
      : row_(row), format_(row.format), boundaries_(boundaries_of(row)), random_(seed) {}

  std::pair<Bits, Bits> next() {
    if (row_.is_power && random_.coin()) return aimed_power();
    const Bits x = real(row_.usual_x);
    if (row_.second == SecondArgument::none) return {x, 0};
    if (row_.depends_on_ratio && random_.coin()) return {x, of_like_size(x)};
    return {x, row_.second == SecondArgument::real ? real(row_.usual_y) : bits_of_int(integer())};
  }

 private:
  Bits real(catalogue::Interval usual) {
    switch (random_.between(0, 7)) {
      case 0:
      case 1:
        return random_.bits(format_.width);
      case 2:
        return format_.bits_of(random_.within(usual));
      case 3:
        return either_sign(with_exponent(random_.between(-format_.precision - 2, 64)));
      case 4:
        return either_sign(near(random_.one_of(boundaries_), format_.precision));
      case 5:
        return either_sign(below_a_boundary());
      case 6:
        return either_sign(near(short_significand(), 8));
      default:
        return either_sign(row_.reduction_step == 0 ? with_exponent(random_.between(-2, 1))
                                                    : near(multiple_of_step(), 8));
    }
  }

  /// Near `x`, its half or its double, where paths change, or within a precision's worth of it.
  Bits of_like_size(Bits x) {
    const int reach = random_.coin() ? 1 : format_.precision + 12;
    const double scaled =
        std::ldexp(std::fabs(format_.value_of(x)), random_.between(-reach, reach));
    Bits magnitude = near(std::isnan(scaled) ? 0 : format_.bits_of(scaled), 8);
    if (random_.coin()) magnitude ^= random_.bits(format_.precision - 1);
    return either_sign(magnitude);
  }

  int integer() {
    const auto magnitude = static_cast<int>(random_.of_any_length(random_.coin() ? 7 : 31));
    return random_.coin() ? magnitude : -magnitude - 1;
  }

  Bits either_sign(Bits magnitude) {
    return random_.coin() ? magnitude : magnitude | format_.sign_bit();
  }

  Bits with_exponent(int exponent) {
    return format_.bits_of(std::ldexp(1.0, exponent)) | random_.bits(format_.precision - 1);
  }

  /// A finite number less than 2^`max_bits` steps from `magnitude`.
  Bits near(Bits magnitude, int max_bits) {
    const Bits distance = random_.of_any_length(max_bits);
    const bool down = random_.coin() && distance <= magnitude;
    return std::min(down ? magnitude - distance : magnitude + distance, format_.infinity() - 1);
  }

  Bits below_a_boundary() {
    return format_.bits_of(random_.within({0, format_.value_of(random_.one_of(boundaries_))}));
  }

  /// Such numbers give exact results, and are where a table moves to its next entry.
  Bits short_significand() {
    const Bits any =
        random_.coin() ? random_.bits(format_.width - 1) : with_exponent(random_.between(-2, 8));
    const int dropped = format_.precision - random_.between(1, 10);
    return any >> dropped << dropped;
  }

  Bits multiple_of_step() {
    const auto multiple = static_cast<double>(random_.of_any_length(format_.precision) + 1);
    return format_.bits_of(multiple * row_.reduction_step);
  }

  /// The base-2 logarithm of a result: anywhere in the format's range, or close to where results
  /// overflow, turn subnormal or vanish.
  double target_exponent() {
    const double overflow = format_.max_exponent + 1;
    const double subnormal = format_.min_exponent();
    const double vanishing = subnormal - format_.precision;
    if (random_.coin()) return random_.within({vanishing - 2, overflow + 2});
    const double edge = random_.one_of(std::array{overflow, subnormal, vanishing});
    const double reach = std::ldexp(1.0, random_.between(-format_.precision, 5));
    return random_.within({edge - reach, edge + reach});
  }

  double power_exponent() {
    if (row_.fixed_y) return *row_.fixed_y;
    if (row_.second == SecondArgument::integer || random_.coin()) return integer();
    // The largest ones leave a finite result only to the numbers next to 1.
    const Bits magnitude = with_exponent(random_.between(-1, format_.precision + 10));
    return format_.value_of(either_sign(magnitude));
  }

  /// Independent arguments nearly always overflow or vanish, so solve for the base instead.
  std::pair<Bits, Bits> aimed_power() {
    const double target = target_exponent();
    double y = power_exponent();
    const double base = y == 0 ? 2 : correctly_rounded(mpfr_exp2, target / y);
    Bits x = near(format_.bits_of(base), 3);
    if (row_.second == SecondArgument::real && random_.coin()) {
      // Rounding a base near 1 moves the result far, which a new exponent makes up for.
      const double logarithm = correctly_rounded(mpfr_log2, format_.value_of(x));
      if (logarithm != 0) y = target / logarithm;
    }
    if (y == std::trunc(y)) x = either_sign(x);
    if (row_.second == SecondArgument::real) return {x, format_.bits_of(y)};
    return {x, row_.fixed_y ? 0 : bits_of_int(static_cast<int>(y))};
  }

  double correctly_rounded(catalogue::Reference::UnaryExact function, double argument) {
    mpfr_set_d(scratch_.get(), argument, MPFR_RNDN);
    function(scratch_.get(), scratch_.get(), MPFR_RNDN);
    return mpfr_get_d(scratch_.get(), MPFR_RNDN);
  }

  const Row& row_;
  NumberFormat format_;
  std::vector<Bits> boundaries_;
  Random random_;
  BigFloat scratch_{catalogue::binary64.precision};
};

}  // namespace

Arguments special_arguments(const Row& row) {
  const std::vector<Bits> reals = special_reals(row);
  if (row.second == SecondArgument::none) return {reals, std::vector<Bits>(reals.size())};
  Arguments pairs;
  for (const Bits y : row.second == SecondArgument::real ? reals : special_integers()) {
    for (const Bits x : reals) pairs.add(x, y);
  }
  return pairs;
}

Arguments random_arguments(const Row& row, std::uint64_t seed, std::size_t count) {
  Sampler sampler(row, seed);
  Arguments arguments;
  while (arguments.size() < count) {
    const auto [x, y] = sampler.next();
    arguments.add(x, y);
  }
  return arguments;
}

Arguments uniform_arguments(const Row& row, catalogue::Interval x, catalogue::Interval y,
                            std::uint64_t seed, std::size_t count) {
  Random random(seed);
  Arguments arguments;
  while (arguments.size() < count) {
    const Bits first = row.format.bits_of(random.within(x));
    if (row.second == SecondArgument::integer) {
      const int second = random.between(static_cast<int>(y.low), static_cast<int>(y.high));
      arguments.add(first, bits_of_int(second));
    } else {
      arguments.add(first,
                    row.second == SecondArgument::real ? row.format.bits_of(random.within(y)) : 0);
    }
  }
  return arguments;
}

Arguments consecutive_arguments(Bits first, std::size_t count) {
  Arguments arguments{std::vector<Bits>(count), {}};
  std::iota(arguments.x.begin(), arguments.x.end(), first);
  return arguments;
}

Arguments within_domain(const Row& row, Arguments arguments) {
  if (row.domain.contains == nullptr) return arguments;
  Arguments kept;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const Bits x = arguments.x[index];
    const Bits y = arguments.y_at(index);
    if (row.domain.contains(row.format.value_of(x), row.value_of_y(y))) kept.add(x, y);
  }
  return kept;
}

}  // namespace ulpine::measure
