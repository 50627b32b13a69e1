// The sine and cosine of a reduced angle r = head - excess / scale, with t = r^2:
//
//   sin(r) = head - (excess + r^3 * S(t)) / scale
//   cos(r) = 1 - r * (r/2 - r^3 * C(t) / scale)
//
// Both have the form of a lead less a small gap, so one sequence of operations serves either, and
// the parity of the quadrant picks the coefficients. In double they come from a table of two rows.
//
// Error in double, in ULP: the last FMA 0.50, and all before it 0.42 for the sine and 0.29 for the
// cosine, at their largest near pi/4. See math/proofs/sine.gappa and cosine.gappa.
#pragma once

#include <ulpine/detail/arithmetic/polynomial.hpp>
#include <ulpine/detail/kernels/angle.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

/// The scaled amount by which the sine of the rest falls short of the head, or the like for the
/// cosine. It is at most a ninth of the result, which keeps its own errors below 0.4 ULP.
template <class V>
ULPINE_INLINE V shortfall(const Angle<V>& angle, V square, V polynomial) {
  return fma(mul(square, angle.rest), polynomial, angle.excess);
}

template <class C, class V>
ULPINE_INLINE V polynomial_for(Words<V> parity, V square) {
  if constexpr (sizeof(V) == sizeof(double)) {
    // Loading six doubles is quicker than evaluating six more terms.
    return horner(square, look_up(C::by_quadrant(), parity).values);
  } else {
    return select(is_odd(parity), horner(square, &C::cosine), horner(square, &C::sine));
  }
}

/// For a word that is 0 or 1.
template <class V>
ULPINE_INLINE Mask<V> is_nonzero(Words<V> parity) {
  if constexpr (sizeof(V) == sizeof(double)) {
    return parity != 0;
  } else {
    return is_odd(parity);
  }
}

/// a * b + c if `condition` holds, and else `otherwise`.
template <class V>
ULPINE_INLINE V fma_if(Mask<V> condition, V a, V b, V c, V otherwise) {
  if constexpr (on_gpu && !is_float<V>) {
    // This becomes one predicated instruction, where a selection would add two.
    if (condition) otherwise = fma(a, b, c);
    return otherwise;
  } else {
    return select(condition, fma(a, b, c), otherwise);
  }
}

/// The cosine is 1 - r * (r/2 - r^3/24 + ...). Writing r/2 as the exact rest less half the rounded
/// one cancels the rounding of the first factor.
template <class V>
ULPINE_INLINE V head_for(const Angle<V>& angle, Mask<V> is_cosine) {
  return fma_if(is_cosine, angle.rest, V(-0.5), angle.head, angle.head);
}

/// sin(angle + quarters * pi/2), for 0 or 1 quarter.
template <class C, u32 quarters, class V>
ULPINE_INLINE V sine_of(Angle<V> angle) {
  // Each use of the quadrant takes in the quarter for free, where a sum would be one more step.
  const Words<V> sign = (angle.quadrant << 30) + (quarters << 30);
  const Words<V> parity = (angle.quadrant ^ quarters) & mask_for<V, 1>();
  const Mask<V> odd = is_nonzero<V>(parity);
  const V square = mul(angle.rest, angle.rest);
  const V gap = shortfall(angle, square, polynomial_for<C>(parity, square));
  const V head = head_for(angle, odd);
  const V sum = fma(gap, V(C::minus_inverse_scale), head);
  return flip_sign(fma_if(odd, neg(angle.rest), sum, V(1), sum), sign);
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

template <int quarters, class V>
ULPINE_INLINE Attempt<V> attempt_shifted_sine(V x) {
  const auto angle = attempt_angle(x, first_steps(x));
  return {sine_of<Radians<RealOf<V>>, quarters>(angle.value), both(angle.is_valid, is_sizeable(x))};
}

template <int quarters, class T>
ULPINE_INLINE T sine(T x) {
  return of_angle<sine_of<Radians<T>, quarters, T>>(x);
}

}  // namespace detail
ULPINE_END_NAMESPACE
