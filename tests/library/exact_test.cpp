// Compares the compensated operations and the exact signs with rational arithmetic.

#include <gmpxx.h>

#include <ulpine/ulpine.hpp>

#include "operands.hpp"

namespace ulpine::tests {
namespace {

mpq_class exact(double value) { return value; }

template <class... T>
bool are_finite(T... values) {
  return (std::isfinite(values) && ...);
}

/// Whether a product is finite, and its error can't underflow.
template <class T>
bool is_in_range(T a, T b) {
  using Limits = std::numeric_limits<T>;
  return std::isfinite(a * b) &&
         (a == 0 || b == 0 || std::fabs(a * b) > 4 * Limits::min() / Limits::epsilon());
}

template <class T>
using Exact = OperationTest<T>;
TYPED_TEST_SUITE(Exact, Reals);

TYPED_TEST(Exact, SignsAreThoseOfTheRationalExpressions) {
  int ties = 0;
  int plain_misses = 0;
  this->for_each([&](auto in, auto out) {
    const auto [a, b, c, d, e, f] = in;
    if (std::isnan(a)) {
      EXPECT_TRUE(out.linear_sign == 0 && out.orientation == 0);
    }
    if (!are_finite(a, b, c, d, e, f)) return;
    const int sign = sgn(mpq_class(exact(a) * b + exact(c) * d + e));
    EXPECT_EQ(out.linear_sign, sign);
    EXPECT_EQ(out.orientation,
              sgn(mpq_class((exact(c) - a) * (exact(f) - b) - (exact(d) - b) * (exact(e) - a))));
    ties += sign == 0;
    plain_misses += sign != (out.line > 0) - (out.line < 0);
  });
  EXPECT_GT(ties, 500);
  EXPECT_GT(plain_misses, 2000);
}

TYPED_TEST(Exact, TwoSumAndTwoProductLoseNothing) {
  this->for_each([](auto in, auto out) {
    EXPECT_EQ(bits_of(out.two_sum[0]), bits_of(in.a + in.b));
    EXPECT_EQ(bits_of(out.two_product[0]), bits_of(in.a * in.b));
    if (std::isfinite(in.a + in.b)) {
      EXPECT_TRUE(exact(out.two_sum[0]) + out.two_sum[1] == exact(in.a) + in.b);
    } else {
      EXPECT_EQ(out.two_sum[1], 0);
    }
    if (is_in_range(in.a, in.b)) {
      EXPECT_TRUE(exact(out.two_product[0]) + out.two_product[1] == exact(in.a) * in.b);
    }
  });
}

TYPED_TEST(Exact, ProductsAreWithinTwoUnitsAndSymmetric) {
  const mpq_class tolerance = 1.001 * std::numeric_limits<TypeParam>::epsilon();
  this->for_each([&](auto in, auto out) {
    const auto [a, b, c, d, e, f] = in;
    EXPECT_EQ(bits_of(sum_of_products(c, d, a, b)), bits_of(out.sum_of_products));
    EXPECT_EQ(bits_of(std::fabs(difference_of_products(c, d, a, b))),
              bits_of(std::fabs(out.difference_of_products)));
    if (!is_in_range(a, b) || !is_in_range(c, d)) return;
    for (const auto& [got, sign] :
         {std::pair(out.sum_of_products, 1), {out.difference_of_products, -1}}) {
      const mpq_class wanted = exact(a) * b + exact(c) * d * sign;
      EXPECT_TRUE(std::isinf(got) ? abs(wanted) > std::numeric_limits<TypeParam>::max()
                                  : abs(wanted - got) <= abs(wanted) * tolerance);
    }
  });
}

TYPED_TEST(Exact, CompensatedSumsActAsInTwiceThePrecision) {
  const mpq_class unit = std::numeric_limits<TypeParam>::epsilon() / 2;
  this->for_each([&](auto in, auto out) {
    if (!std::isfinite(out.compensated)) return;
    mpq_class sum = 0;
    mpq_class magnitudes = 0;
    for (const auto term : {in.a, in.b, in.c, in.d, in.e, in.f}) {
      sum += term;
      magnitudes += std::fabs(term);
    }
    EXPECT_TRUE(abs(sum - out.compensated) <= unit * abs(sum) + 40 * unit * unit * magnitudes);
  });
}

// The arguments of cases/values.tsv that no row of the catalogue takes.
TEST(ReportedArguments, CancelAndAccumulateAsTheyShould) {
  EXPECT_EQ(bits_of(difference_of_products(1.1F, 0.7F, 0.7F, 1.1F)), 0);
  EXPECT_EQ(bits_of(difference_of_products(1.01F, 1.01F, 1.01F, 1.01F)), 0);
  EXPECT_EQ(bits_of(difference_of_products(1.1, 0.7, 0.7, 1.1)), 0);
  EXPECT_EQ(bits_of(difference_of_products(1.01, 1.01, 1.01, 1.01)), 0);
  EXPECT_EQ(difference_of_products(4097.0F, 4097.0F, 4096.0F, 4098.0F), 1);

  compensated_sum<float> sum;
  sum += 1;
  for (int term = 0; term < 8; ++term) sum += 0x1p-25F;
  EXPECT_EQ(sum.value(), 0x1.000004p+0F);
  sum += INFINITY;
  EXPECT_EQ(sum.value(), INFINITY);
}

TEST(Orient2d, TakesPointsAndIsPositiveAnticlockwise) {
  struct Point {
    float x, y;
  };
  EXPECT_EQ(orient2d(Point{0, 0}, Point{1, 0}, Point{0, 1}), 1);
}

}  // namespace
}  // namespace ulpine::tests
