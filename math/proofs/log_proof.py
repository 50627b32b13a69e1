"""The double log."""

from fractions import Fraction

import generated
import log_rows
from provers import absolute_budget, fit_error, gappa, numbered, polynomial, relative_budget, two


def prove(table: generated.Constants, bound: Fraction) -> None:
    quadratic = table.members["quadratic"]
    series = f"x + x^2 * ({polynomial(quadratic)})"
    fit = fit_error(series, "log1p(x)", log_rows.reach_of(table), "relative")
    coefficients = numbered("c", quadratic)
    for case in log_rows.cases_of(table):
        if case.is_row_of_one:
            ranges = {"r": case.r, "fit": fit, "budget": relative_budget(bound)}
            gappa("log_near_one", {**coefficients, **ranges}, case)
        else:
            least = case.least_binade()
            values = {**coefficients, **log_rows.hypotheses(table, case, fit)}
            values |= {"least": two(least), "budget": absolute_budget(bound, least)}
            gappa("log_reduction log", values, case)
