"""The double sin and cos, for |x| < 2^40.

Rounding is symmetric, so only positive numbers are tried. Below LEAST no angle was reduced, and the
polynomial is too small to move the result from x or from 1.
"""

import itertools
import math
from fractions import Fraction

import generated
from provers import (
    Value,
    absolute_budget,
    around_zero,
    binade,
    enclose,
    fit_error,
    gappa,
    numbered,
    polynomial,
    require,
    two,
)

REACH = Fraction(403, 512)  # The largest reduced angle.
LEAST = two(-62)
TINY = two(-12)

# What the reductions promise the kernel: the excess and the error of an angle, as shares of it.
# They are larger for a tiny one, which may be what is left of a cancellation.
SHARE, DRIFT = two(-10) * Fraction(129, 128), two(-62)
TINY_SHARE, TINY_DRIFT = two(-5), two(-57)


def nearest_approach(step: Fraction) -> Fraction:
    """The least distance of m * step from an integer for 0 < m < 2^53, by continued fractions."""
    before, latest, rest = 0, 1, step % 1
    while (following := math.floor(1 / rest) * latest + before) < 2**53:
        before, latest, rest = latest, following, 1 / rest % 1
    return abs(latest * step - round(latest * step))


def prove_usual_reduction(radians: generated.Constants, half_pi: Fraction) -> None:
    """It is taken where the excess is no larger than the rest, going by their top words."""
    quarters, second = radians["quarters_per_radian"], radians["scaled_quarter_second"]
    limit = Fraction(5, 4) * two(44)
    # From the limit on the test fails, as both sides are linear in x. Beyond 2^50 the shifter no
    # longer rounds to an integer, but k stays within 2^-50 of the quotient.
    for x, slip in ((limit, Fraction(1, 2)), (two(50), Fraction(1))):
        rest = slip * half_pi + x * abs(1 - quarters * half_pi)
        require((x * quarters - slip) * second > rest * Fraction(65, 64), "huge angles are refused")

    first = radians["minus_quarter_first"]
    per_excess = DRIFT / SHARE / 1024 * (1 - SHARE)
    constants = {"quarters_per_radian": quarters, "minus_first": first, "second": second}
    ranges = {
        "x": (Fraction(1, 2), limit),
        "miss": enclose(f"pi / 2 + ({first}) - ({second}) / 1024")[0],
        "reach": around_zero(REACH),
        "drift_per_excess": around_zero(per_excess),
    }
    gappa("angle", {**constants, **ranges})


def prove_moderate_reduction(radians: generated.Constants, half_pi: Fraction) -> None:
    limit = radians["moderate_below"]
    exponents = range(-1, binade(limit))
    least = half_pi * min(nearest_approach(two(e - 52) / half_pi) for e in exponents)
    require(least > 1.5 * LEAST, "no double is closer to a multiple of pi/2")
    first, second = radians["minus_quarter_first"], radians["scaled_quarter_second"]
    third = radians["scaled_quarter_third"]
    (miss,) = enclose(f"pi / 2 + ({first}) - (({second}) + ({third})) / 1024")
    split = TINY / 2
    for size, angle, share, drift in (
        ((Fraction(0), split), least, TINY_SHARE, TINY_DRIFT),
        ((split, REACH), split, SHARE, DRIFT),
    ):
        lower = angle * (1 - 2 * share)
        values: dict[str, Value] = {"second": second, "third": third, "miss": miss, "size": size}
        values["k"] = (Fraction(1), limit / half_pi + 1)
        values |= {"excess": around_zero(lower * share), "error": around_zero(lower * drift)}
        gappa("moderate_angle", values, size)


def prove_kernel(name: str, coefficients: list[Fraction], bound: Fraction) -> None:
    tail = f"({polynomial(coefficients, 'x^2')}) / 1024"
    series = f"x - x^3 * {tail}" if name == "sine" else f"1 - x^2 / 2 + x^4 * {tail}"
    fit = fit_error(series, f"{name[:3]}(x)", around_zero(REACH), "relative")
    ends = [two(e) for e in range(binade(LEAST), -2)] + [Fraction(n, 64) for n in range(16, 52)]
    for low, high in itertools.pairwise(ends):
        share, drift = (TINY_SHARE, TINY_DRIFT) if low < TINY else (SHARE, DRIFT)
        least = binade(Fraction(math.sin(low * (1 - share)))) if name == "sine" else -1
        values: dict[str, Value] = {"head": (low, high), "reach": (Fraction(0), REACH), "fit": fit}
        values |= {"share": around_zero(share), "drift": around_zero(drift)}
        values |= {"least": two(least), "budget": absolute_budget(bound, least)}
        gappa(f"sine_steps {name}", numbered("c", coefficients) | values, (low, high))


def prove(radians: generated.Constants, bound: Fraction) -> None:
    require(radians["scale"] == 1024 == -1 / radians["minus_inverse_scale"], "the scale is 1024")
    half_pi = enclose("pi / 2")[0][0]
    prove_usual_reduction(radians, half_pi)
    prove_moderate_reduction(radians, half_pi)
    # sincos has the polynomials as members, and sin and cos read them from a table.
    require(radians.rows == [radians.members["sine"], radians.members["cosine"]], "they agree")
    for name in ("sine", "cosine"):
        prove_kernel(name, radians.members[name], bound)
