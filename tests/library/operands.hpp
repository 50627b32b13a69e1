// Seeded operands for the strict and exact operations, and the means to run every build on them.
#pragma once

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>
#include <vector>

#include "measure/random.hpp"
#include "probes/operations.hpp"

namespace ulpine::tests {

template <class T>
using Word = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

/// All NaNs count as one.
template <class T>
Word<T> bits_of(T value) {
  return std::bit_cast<Word<T>>(std::isnan(value) ? std::numeric_limits<T>::quiet_NaN() : value);
}

/// Ordinary numbers, near-ties and exact ties, each at ordinary scales and at both ends of the
/// range, and then numbers of any bits, special values among them.
template <class T>
std::vector<probe::Operands<T>> make_operands() {
  using Limits = std::numeric_limits<T>;
  measure::Random random(4);
  const auto nudged = [&](T value) {
    for (int steps = random.between(0, 2); steps > 0; --steps) {
      value = std::nextafter(value, random.coin() ? Limits::max() : Limits::lowest());
    }
    return value;
  };
  const std::array<T, 10> specials{0,
                                   -T{0},
                                   1,
                                   -1,
                                   Limits::denorm_min(),
                                   Limits::min(),
                                   Limits::max(),
                                   Limits::lowest(),
                                   Limits::infinity(),
                                   Limits::quiet_NaN()};
  std::vector<probe::Operands<T>> all;
  for (int index = 0; index < 24'000; ++index) {
    std::array<T, 6> v{};
    const bool is_on_grid = random.coin();
    for (T& value : v)
      value = static_cast<T>(is_on_grid ? random.between(-4, 4) : random.within({-4, 4}));
    auto& [a, b, c, d, e, f] = v;
    const int kind = index % 6;
    if (kind == 1) e = nudged(-(a * b + c * d));
    if (kind == 2) std::tie(e, f) = std::pair(nudged(3 * c - 2 * a), nudged(3 * d - 2 * b));
    if (kind == 3) std::tie(c, d) = std::pair(nudged(random.coin() ? b : -b), nudged(a));

    const int top = Limits::max_exponent;
    const int scale = random.one_of(std::array{0, 0, top / 2, top - 6, -top / 2 - 8, -top}) +
                      random.between(-8, 0);
    for (T& value : v) value = std::ldexp(value, scale);
    if (kind == 1) e = std::ldexp(e, scale);
    // Once the products cancel, a far smaller term decides.
    if (kind == 3 && random.coin()) e = std::copysign(Limits::denorm_min(), e);
    for (T& value : v) {
      if (kind == 4) value = std::bit_cast<T>(static_cast<Word<T>>(random.bits(8 * sizeof(T))));
      if (kind == 5 && random.coin()) value = random.one_of(specials);
    }
    all.push_back({a, b, c, d, e, f});
  }
  return all;
}

template <class T>
class OperationTest : public testing::Test {
 protected:
  using Build = void (*)(const probe::Batch<T>&);

  static constexpr std::array<Build, 3> host_builds{
      probe::gcc_O0::operate, probe::gcc_fast_math::operate, probe::clang_fast_math::operate};

  static std::vector<probe::Outcome<T>> run(Build build,
                                            const std::vector<probe::Operands<T>>& inputs,
                                            bool keeps_subnormals = false) {
    std::vector<probe::Outcome<T>> outcomes(inputs.size());
    build({inputs.data(), outcomes.data(), inputs.size(), keeps_subnormals});
    return outcomes;
  }

  /// Calls `check(operands, outcome)` for the first build, until a check fails.
  template <class Check>
  void for_each(Check check) const {
    const auto outcomes = run(host_builds[0], operands);
    for (std::size_t index = 0; index < operands.size(); ++index) {
      check(operands[index], outcomes[index]);
      const auto [a, b, c, d, e, f] = operands[index];
      ASSERT_FALSE(HasFailure()) << std::hexfloat << a << " " << b << " " << c << " " << d << " "
                                 << e << " " << f;
    }
  }

  /// Compares the members from the `first` on with those of the first build.
  void expect_same_bits(const std::vector<probe::Outcome<T>>& outcomes,
                        std::size_t first = 0) const {
    using Members = std::array<T, sizeof(probe::Outcome<T>) / sizeof(T)>;
    const auto expected = run(host_builds[0], operands);
    for (std::size_t index = 0; index < operands.size(); ++index) {
      const auto got = std::bit_cast<Members>(outcomes[index]);
      const auto wanted = std::bit_cast<Members>(expected[index]);
      for (std::size_t member = first; member < got.size(); ++member) {
        ASSERT_EQ(bits_of(got[member]), bits_of(wanted[member]))
            << "member " << member << " of case " << index;
      }
    }
  }

  const std::vector<probe::Operands<T>> operands = make_operands<T>();
};

using Reals = testing::Types<float, double>;

}  // namespace ulpine::tests
