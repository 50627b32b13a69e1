#include <gtest/gtest.h>

#include <climits>
#include <ulpine/pow.hpp>
#include <utility>

#include "measure/big_float.hpp"
#include "operands.hpp"

namespace ulpine::tests {
namespace {

template <class T>
class IntegerPowers : public testing::Test {};
TYPED_TEST_SUITE(IntegerPowers, Reals);

template <class T, int... n>
void expect_constants_agree(T x, std::integer_sequence<int, n...> /*exponents*/) {
  const std::pair<T, int> powers[] = {{pown<n>(x), n}...};
  for (const auto& [power, exponent] : powers) {
    ASSERT_EQ(bits_of(power), bits_of(pown(x, exponent))) << std::hexfloat << x << " " << exponent;
  }
}

TYPED_TEST(IntegerPowers, AConstantExponentGivesTheBitsOfAVariableOne) {
  const auto all = make_operands<TypeParam>();
  for (std::size_t index = 0; index < 3000 && !this->HasFailure(); ++index) {
    expect_constants_agree(
        all[index].a, std::integer_sequence<int, -65, -64, -7, -2, -1, 0, 1, 2, 3, 4, 5, 7, 12, 63,
                                            64, 65, INT_MIN>{});
  }
}

TYPED_TEST(IntegerPowers, TakeEveryIntegerTypeAndKeepTheTypeOfTheBase) {
  using T = TypeParam;
  static_assert(std::is_same_v<decltype(ulpine::pow(T{2}, 3)), T>);
  EXPECT_EQ(ulpine::pow(T{2}, short{-3}), 0.125);
  EXPECT_EQ(ulpine::pow(T{2}, std::size_t{70}), 0x1p70);
  EXPECT_EQ(ulpine::pow(T{0.5}, UINT_MAX), 0);
  EXPECT_EQ(ulpine::pow(T{-1}, ULLONG_MAX), -1);
  EXPECT_EQ(ulpine::pow(T{-1}, LLONG_MIN), 1);
  EXPECT_EQ(ulpine::pow(T{-2}, LLONG_MAX), -INFINITY);
  EXPECT_EQ(ulpine::pow(T{2}, 1LL << 32), INFINITY);
}

TEST(WideExponents, LoseNoBitToTheBase) {
  const double x = 1 + 0x1p-52;
  const long n = (1L << 61) + 255;
  measure::BigFloat power(53);
  mpfr_set_d(power.get(), x, MPFR_RNDN);
  mpfr_pow_si(power.get(), power.get(), n, MPFR_RNDZ);
  const double below = mpfr_get_d(power.get(), MPFR_RNDN);
  EXPECT_LE(bits_of(pown(x, n)) - bits_of(below), 1);
}

}  // namespace
}  // namespace ulpine::tests
