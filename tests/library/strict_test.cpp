#include <cstddef>
#include <type_traits>
#include <ulpine/ulpine.hpp>

#include "flushing.hpp"
#include "measure/processor.hpp"
#include "operands.hpp"

namespace ulpine::tests {
namespace {

using F = strict<float>;
using D = strict<double>;

static_assert(sizeof(F) == sizeof(float) && alignof(D) == alignof(double));
static_assert(std::is_standard_layout_v<F> && std::is_trivially_copyable_v<F> &&
              std::is_trivially_default_constructible_v<F>);
static_assert(std::is_constructible_v<float, F> && !std::is_convertible_v<F, float>);
static_assert(!std::is_constructible_v<double, F> && !std::is_constructible_v<float, D>);

static_assert((F(1) + 0x1p-24F) - 1 == 0 && (D(1) + 0x1p-24) - 1 == 0x1p-24);
static_assert(float((F(7) /= 2) * -F(2)) == -7 && F(1) < 2 && 2 >= F(2) && F(1) != 2);
static_assert(abs(F(-2)) == 2 && min(F(1), -1) == -1 && max(3, D(2)) == 3);
static_assert(std::bit_cast<unsigned>(min(F(0), -0.0F)) == 0x80000000 &&
              std::bit_cast<unsigned>(max(F(-0.0F), 0.0F)) == 0);

template <class T>
using Strict = OperationTest<T>;
TYPED_TEST_SUITE(Strict, Reals);

// This file is built without optimization, so each built-in operation here is rounded once.
TYPED_TEST(Strict, RoundsEachOperationAsWritten) {
  this->for_each([](auto in, auto out) {
    const auto [a, b, c, d, e, f] = in;
    const auto ab = a * b;
    const auto cd = c * d;
    const std::pair<TypeParam, TypeParam> pairs[] = {{out.sum, a + b},
                                                     {out.difference, a - b},
                                                     {out.product, ab},
                                                     {out.quotient, a / b},
                                                     {out.fused, std::fma(a, b, c)},
                                                     {out.root, std::sqrt(a)},
                                                     {out.negated, -a},
                                                     {out.magnitude, std::fabs(a)},
                                                     {out.line, ab + cd + e},
                                                     {out.compound, (a + b - c) * d / e},
                                                     {out.regrouped, (a + b) - a},
                                                     {out.exponential, ulpine::exp(a)}};
    for (const auto& [got, wanted] : pairs) EXPECT_EQ(bits_of(got), bits_of(wanted));
    EXPECT_EQ(out.comparisons,
              (a == b) + 2 * (a != b) + 4 * (a < b) + 8 * (a > b) + 16 * (a <= b) + 32 * (a >= b));

    const bool is_first_less = std::isnan(b) || a < b || (a == b && std::signbit(a));
    const bool is_first_more = std::isnan(b) || a > b || (a == b && !std::signbit(a));
    EXPECT_EQ(bits_of(out.least), bits_of(is_first_less ? a : b));
    EXPECT_EQ(bits_of(out.most), bits_of(is_first_more ? a : b));
  });
}

TYPED_TEST(Strict, GivesTheSameBitsUnderFastMath) {
  for (const auto build : this->host_builds)
    this->expect_same_bits(this->run(build, this->operands));
}

TYPED_TEST(Strict, GivesTheSameBitsOnTheGpu) {
  if (const auto search = measure::find_gpu(); !search.gpu) GTEST_SKIP() << search.why_none;
  this->expect_same_bits(this->run(probe::gpu::operate, this->operands));
}

TYPED_TEST(Strict, NeedsTheGuardInAFlushingThreadButTheFunctionsDoNot) {
  constexpr std::size_t first_function =
      offsetof(probe::Outcome<TypeParam>, exponential) / sizeof(TypeParam);
  for (const auto build : this->host_builds) {
    std::optional<Flushing> mode(std::in_place);
    const auto guarded = this->run(build, this->operands, /*keeps_subnormals=*/true);
    const auto unguarded = this->run(build, this->operands);
    mode.reset();
    this->expect_same_bits(guarded);
    this->expect_same_bits(unguarded, first_function);
  }
}

TEST(Subnormals, TheModeIsDetectedLiftedAndRestored) {
  const auto product = [] { return bits_of(float(F(0x1.46abccp-125F) * 0x1p-3F)); };
  EXPECT_FALSE(flushes_subnormals());
  const Flushing mode;
  EXPECT_TRUE(flushes_subnormals());
  EXPECT_EQ(product(), 0);
  {
    const keep_subnormals guard;
    EXPECT_FALSE(flushes_subnormals());
    EXPECT_EQ(product(), bits_of(0x1.46abdp-128F));
  }
  EXPECT_TRUE(flushes_subnormals());
}

TEST(StrictArguments, GiveStrictResultsWithThePlainBits) {
  const F x = 1.7F;
  static_assert(std::is_same_v<decltype(pow(2.0F, x)), F>);
  static_assert(std::is_same_v<decltype(pow(x, 3)), F>);
  EXPECT_EQ(float(pow(x, 2.5F)), ulpine::pow(1.7F, 2.5F));
  EXPECT_EQ(float(pow(x, 16777217)), ulpine::pown(1.7F, 16777217));
  EXPECT_EQ(float(pown<3>(x)), ulpine::pown(1.7F, 3));
  EXPECT_EQ(float(sincos(x).cos), ulpine::cos(1.7F));
  EXPECT_EQ(float(cr::log(x)), cr::log(1.7F));
  EXPECT_EQ(double(hypot(D(3), 4)), 5);
  EXPECT_EQ(double(atan2(1.0, D(2))), ulpine::atan2(1.0, 2.0));
}

}  // namespace
}  // namespace ulpine::tests
