// The sine of a reduced angle. In odd quadrants that is the cosine of its rest.
#pragma once

#include <ulpine/detail/angle.hpp>
#include <ulpine/detail/polynomial.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

/// The scaled amount by which the sine of the rest falls short of the head, or the like for the
/// cosine. It is at most a ninth of the result, which keeps its own errors below 0.4 ULP.
template <class V>
ULPINE_INLINE V shortfall(const Angle<V>& angle, V square, V polynomial) {
  return fma(mul(square, angle.rest), polynomial, angle.excess);
}

template <class C, class V>
ULPINE_INLINE V polynomial_for(Words<V> quadrant, V square) {
  if constexpr (sizeof(V) == sizeof(double)) {
    // Loading six doubles is quicker than evaluating six more terms.
    return horner(square, look_up(C::by_quadrant(), quadrant & 1U).values);
  } else {
    return select(is_odd(quadrant), horner(square, &C::cosine), horner(square, &C::sine));
  }
}

/// The cosine is 1 - r * (r/2 - r^3/24 + ...). Writing r/2 as the exact rest less half the rounded
/// one cancels the rounding of the first factor.
template <class V>
ULPINE_INLINE V head_for(const Angle<V>& angle) {
  if constexpr (sizeof(V) == sizeof(double)) {
    // The GPU would select a double in two halves, but a factor of -1/2 or 0 is one word.
    return fma(angle.rest, from_top<V>((angle.quadrant & 1U) * top(-0.5)), angle.head);
  } else {
    return select(is_odd(angle.quadrant), fma(angle.rest, V(-0.5), angle.head), angle.head);
  }
}

template <class C, class V>
ULPINE_INLINE V sine_of(Angle<V> angle) {
  const Mask<V> odd = is_odd(angle.quadrant);
  const V square = mul(angle.rest, angle.rest);
  const V gap = shortfall(angle, square, polynomial_for<C>(angle.quadrant, square));
  const V head = head_for(angle);
  const V sum = fma(gap, V(C::minus_inverse_scale), head);
  return flip_sign(select(odd, fma(neg(angle.rest), sum, V(1)), sum), angle.quadrant << 30);
}

/// The same operations as two calls of `sine_of`, without choosing between polynomials.
template <class C, class T>
ULPINE_INLINE SinCos<T> sine_and_cosine_of(Angle<T> angle) {
  const auto& c = constants<C>();
  const T square = mul(angle.rest, angle.rest);
  const T sine_gap = shortfall(angle, square, horner(square, &C::sine));
  const T cosine_gap = shortfall(angle, square, horner(square, &C::cosine));
  const T sine = fma(sine_gap, c.minus_inverse_scale, angle.head);
  const T sum = fma(cosine_gap, c.minus_inverse_scale, fma(angle.rest, T{-0.5}, angle.head));
  const T cosine = fma(neg(angle.rest), sum, T{1});
  const bool odd = is_odd(angle.quadrant);
  return {flip_sign(select(odd, cosine, sine), angle.quadrant << 30),
          flip_sign(select(odd, sine, cosine), (angle.quadrant + 1) << 30)};
}

/// sin(x + quarters * pi/2)
template <int quarters, class T>
ULPINE_INLINE T shifted_sine(T x) {
  return sine_of<Radians<T>>(reduce_angle<quarters>(x));
}

template <int quarters, class V>
ULPINE_INLINE Attempt<V> attempt_shifted_sine(V x) {
  const auto angle = attempt_angle(x, first_steps<quarters>(x));
  return {sine_of<Radians<Real<V>>>(angle.value),
          on_gpu ? angle.is_valid : both(angle.is_valid, is_sizeable(x))};
}

/// On the GPU, a double's angle is repaired in place, because its polynomial is long.
template <int quarters, class T>
ULPINE_INLINE T sine(T x) {
  if constexpr (on_gpu && !is_float<T>) {
    return shifted_sine<quarters>(x);
  } else {
    return or_else<shifted_sine<quarters, T>>(attempt_shifted_sine<quarters>(x), x);
  }
}

}  // namespace detail
ULPINE_END_NAMESPACE
