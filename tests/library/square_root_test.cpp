// The GPU's double square root starts from an estimate whose bits are not specified.

#include <gmpxx.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <ulpine/sqrt.hpp>
#include <vector>

namespace ulpine::tests {
namespace {

/// An odd q with q^2 = `residue` modulo 2^54, by Hensel lifting. `residue` is 1 modulo 8.
std::uint64_t modular_root(std::int64_t residue) {
  std::uint64_t root = 1;
  for (int bit = 3; bit < 54; ++bit) {
    if (((root * root - residue) >> bit & 1) != 0) root += std::uint64_t{1} << (bit - 1);
  }
  return root;
}

/// Each x in [1, 4) within 48 * 2^-106 of the square of a midpoint q * 2^-53.
std::vector<double> hard_cases() {
  constexpr std::uint64_t half = std::uint64_t{1} << 53;
  std::vector<double> cases;
  for (std::int64_t residue = -47; residue <= 48; residue += 8) {
    const std::uint64_t root = modular_root(residue) % half;
    for (const mpz_class midpoint : {half + root, 2 * half - root}) {
      const mpz_class scaled = midpoint * midpoint - residue;
      if (mpz_class(scaled.get_d()) == scaled) cases.push_back(std::ldexp(scaled.get_d(), -106));
    }
  }
  return cases;
}

TEST(SquareRoot, RoundsEveryHardCaseCorrectlyFromEveryEstimate) {
  const std::vector<double> cases = hard_cases();
  ASSERT_GE(cases.size(), 12);
  for (const double x : cases) {
    const double inverse = 1 / std::sqrt(x);
    // An estimate has only its upper word, in which 2^-19 of the value is at most 4 units.
    for (std::int64_t units = -5; units <= 5; ++units) {
      const std::uint64_t upper = (std::bit_cast<std::uint64_t>(inverse) >> 32) + units;
      const auto estimate = std::bit_cast<double>(upper << 32);
      if (std::fabs(estimate / inverse - 1) > 0x1p-19) continue;
      EXPECT_EQ(detail::root_from_estimate(x, estimate), std::sqrt(x))
          << std::hexfloat << x << " from " << units;
    }
  }
}

}  // namespace
}  // namespace ulpine::tests
