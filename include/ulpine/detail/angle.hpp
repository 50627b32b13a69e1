// Reduces an angle to a quadrant and a rest within about pi/4.
#pragma once

#include <ulpine/detail/double_word.hpp>
#include <ulpine/detail/paths.hpp>
#include <ulpine/detail/scale.hpp>
#include <ulpine/generated/sin.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

/// quadrant * pi/2 + head - excess / scale, with the scale of the coefficients that go with it.
template <class V>
struct Angle {
  Words<V> quadrant;
  V head;
  V excess;
  V rest;  ///< head - excess / scale, rounded.
};

template <class V>
ULPINE_INLINE Angle<V> make_angle(Words<V> quadrant, V head, V excess) {
  return {quadrant, head, excess, fma(excess, V(Radians<Real<V>>::minus_inverse_scale), head)};
}

/// Adds `quarters` quadrants. With an FMA, the first word of pi/2 can be full length: the head is
/// still exact.
template <int quarters, class V>
ULPINE_INLINE Angle<V> quick_angle(V x) {
  const auto& c = constants<Radians<Real<V>>>();
  const V shifted = shifted_product<quarters>(x, c.quarters_per_radian);
  const V k = sub(shifted, V(quarters == 0 ? shifter<V> : constants<Shifter<Real<V>, quarters>>().value));
  // Adding +0 keeps the excess from being -0, which would cost sin(-0) its sign.
  return make_angle(bottom(shifted), fma(k, V(c.minus_quarter_first), x),
                    fma(k, V(c.scaled_quarter_second), V(0)));
}

/// One comparison, which the scale of the excess makes free, refuses huge angles, those too near a
/// multiple of pi/2, infinities and NaNs.
template <class V>
ULPINE_INLINE Mask<V> is_accurate(const Angle<V>& quick) {
  return no_larger(quick.excess, quick.rest);
}

/// Repeats the second step of `quick_angle` exactly, and adds a third word of pi/2.
template <class T>
ULPINE_INLINE Angle<T> moderate_angle(T x, const Angle<T>& quick) {
  const auto& c = constants<Radians<T>>();
  const T k = sub(shifted_product(x, c.quarters_per_radian), shifter<T>);
  const T lost_in_product = fma(k, c.scaled_quarter_second, neg(quick.excess));
  const T lost_in_sum = fma(sub(quick.rest, quick.head), c.scale, quick.excess);
  return make_angle(quick.quadrant, quick.rest,
                    fma(k, c.scaled_quarter_third, add(lost_in_product, lost_in_sum)));
}

/// The fraction of a turn that |x| makes, as two words (Payne and Hanek). Bits of 1/(2 pi) ahead of
/// the window only add whole turns, and those after it are too small to matter.
template <class T>
ULPINE_INLINE DoubleWord<Bits<T>> turn_fraction(T x) {
  using Word = Bits<T>;
  constexpr u32 width = 8 * sizeof(Word);
  constexpr Word leading_bit = Word{1} << (precision<T> - 1);
  const Word significand = (bits(x) & (leading_bit - 1)) | leading_bit;
  const u32 position = static_cast<u32>(exponent_of(x) - (precision<T> - 1)) + width;
  const Row<Word, 1>* words = Radians<T>::turn_bits() + position / width;
  const u32 shift = position % width;
  const auto window = [&](int index) {
    return words[index].values[0] << shift | words[index + 1].values[0] >> 1 >> (width - 1 - shift);
  };
  const Word carried = multiply_high(significand, window(2));
  const Word low = significand * window(1) + carried;
  return {significand * window(0) + multiply_high(significand, window(1)) + Word{low < carried}, low};
}

template <int quarters, class T>
ULPINE_INLINE Angle<T> huge_angle(T x) {
  using Word = Bits<T>;
  using Signed = typename Format<T>::SignedBits;
  constexpr int width = 8 * sizeof(Word);
  const DoubleWord<Word> turn = turn_fraction(x);
  const auto quadrant = static_cast<u32>((turn.high + (Word{1} << (width - 3))) >> (width - 2));

  // What is left is a signed fraction of a quadrant. Three pieces of it convert exactly.
  constexpr int piece = 2 * width / 3;
  constexpr int spare = width - piece;
  constexpr T unit = T{1} / T(Word{1} << piece);
  const Word high = turn.high << 2 | turn.low >> (width - 2);
  const Word low = turn.low << 2;
  const auto first = static_cast<T>(static_cast<Signed>(high) >> spare);
  const auto second = static_cast<T>((high << piece | low >> spare) >> spare);
  const auto third = static_cast<T>(low << (piece - spare) >> spare);
  const DoubleWord<T> sum = ordered_sum(first, mul(second, unit));
  const T fraction = flip_sign(mul(sum.high, unit), top(x));
  const T fraction_low = flip_sign(mul(fma(third, unit * unit, sum.low), unit), top(x));

  const auto& c = constants<Radians<T>>();
  const DoubleWord<T> minus_angle = exact_product(fraction, c.minus_quarter_first);
  const T excess = mul(fma(fraction_low, c.minus_quarter_first, minus_angle.low), c.scale);
  return make_angle((has_sign_bit(x) ? 0U - quadrant : quadrant) + quarters, neg(minus_angle.high),
                    fma(neg(fraction), c.scaled_quarter_second, excess));
}

/// Where `x` is not finite, only the head is a NaN, and it passes through an FMA unchanged.
template <int quarters, class T>
ULPINE_INLINE Angle<T> reduce_angle(T x) {
  const Angle<T> quick = quick_angle<quarters>(x);
  if (ULPINE_LIKELY(is_accurate(quick))) return quick;
  if (smaller(x, Radians<T>::moderate_below)) return moderate_angle(x, quick);
  if (is_finite(x)) return huge_angle<quarters>(x);
  return {0, canonical_nan<T>(), T{0}, T{0}};
}

}  // namespace detail
ULPINE_END_NAMESPACE
