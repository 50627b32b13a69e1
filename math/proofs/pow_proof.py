"""The double pow, for a base that is finite and not zero."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import exp_proof
import generated
import log_rows
from provers import (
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

# Of the logarithm's two words, as shares of its value.
LOG_RANGES = {"log_error": around_zero(two(-66)), "low_share": around_zero(two(-18))}


def by_binade(case: log_rows.Case) -> Iterator[log_rows.Case]:
    """Near 1 the errors shrink with r, which Gappa sees only where r varies little."""
    if not case.is_row_of_one:
        yield case
        return
    near, far = sorted(case.r, key=abs)
    while abs(near) < abs(far):
        # A tiny r has errors of the order of its square, so those pieces can be wide.
        step = min(near * two(max(1, (-17 - binade(near)) // 2)), far, key=abs)
        yield replace(case, r=(min(near, step), max(near, step)))
        near = step


def prove(logs: generated.Constants, powers: generated.Constants, bound: Fraction) -> None:
    cubic = logs.members["cubic"]
    series = f"x - x^2 / 2 - x^3 / 2 * ({polynomial(cubic)})"
    fit = fit_error(series, "log1p(x)", log_rows.reach_of(logs), "relative")
    for whole in log_rows.cases_of(logs):
        for case in by_binade(whole):
            values = {**numbered("c", cubic), **log_rows.hypotheses(logs, case, fit), **LOG_RANGES}
            gappa("log_reduction pow_log", values, case)

    offset = -exp_proof.SHIFTER * powers["minus_short_step"]
    require(powers["short_step_offset"] == offset, "the offset cancels the shifter")
    drift = around_zero(Fraction(7, 8) * two(-56))
    names = ("steps_per_unit", "minus_short_step", "step_excess")
    ranges = {"step": enclose("log(2) / 64")[0], "reach": exp_proof.REACH, "drift": drift}
    gappa("pow_reduction", {**{name: powers[name] for name in names}, **LOG_RANGES, **ranges})
    exp_proof.prove_lookup(powers, powers.members["polynomial"], drift, bound)
