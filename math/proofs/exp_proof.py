"""The double exp, and the table lookup that pow shares."""

from fractions import Fraction

import generated
from provers import (
    Interval,
    around_zero,
    enclose,
    fit_error,
    gappa,
    numbered,
    polynomial,
    relative_budget,
    require,
    two,
)

SHIFTER = 3 * two(51)
REACH = around_zero(Fraction(0x58C, 2**18))  # A little beyond log(2)/128.
FRACTION_BITS = (1 << 52) - 1


def table_errors(table: generated.Constants) -> dict[str, Interval]:
    """How far each entry's significand is from its power, and the entry from that distance."""
    count = len(table.rows)
    require(count == 2 ** table["index_bits"] == 64, "the table of powers has 64 rows")
    misses, entry_errors = [], []
    for (entry,), power in zip(table.rows, enclose(*(f"2^({j}/64)" for j in range(count)))):
        high = generated.from_bits(generated.bits_of(entry) & FRACTION_BITS | 1023 << 52)
        misses += [abs(end / high - 1) for end in power]
        entry_errors += [abs(entry - (end / high - 1)) for end in power]
    return {"miss": around_zero(max(misses)), "entry_error": around_zero(max(entry_errors))}


def prove_lookup(
    table: generated.Constants, coefficients: list[Fraction], drift: Interval, bound: Fraction
) -> None:
    """The result is within `bound` ULP, if the reduced argument is off by at most `drift`."""
    fit = fit_error(f"1 + x * ({polynomial(coefficients)})", "exp(x)", REACH, "absolute")
    ranges = {"reach": REACH, "drift": drift, "fit": fit, "budget": relative_budget(bound)}
    gappa("exp_table", {**numbered("c", coefficients), **table_errors(table), **ranges})


def prove(base: generated.Constants, table: generated.Constants, bound: Fraction) -> None:
    require(base["factor_offset"] == -SHIFTER * base["factor"], "the offset cancels the shifter")
    step, underflow = enclose("log(2) / 64", "log(2^1076)")
    require(base["saturation"] > underflow[1], "clamping changes no result")
    # Clamping replaces only the top word.
    arguments = around_zero(base["saturation"] * (1 + two(-20)))
    drift = around_zero(two(-58))
    constants = {name: base[name] for name in ("steps_per_unit", "factor", "minus_step")}
    ranges = {"x": arguments, "step": step, "reach": REACH, "drift": drift}
    gappa("exp_reduction", {**constants, **ranges})
    prove_lookup(table, base.members["polynomial"], drift, bound)
