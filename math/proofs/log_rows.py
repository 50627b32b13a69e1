"""Divides the arguments of a logarithm into cases, by the rows of its table."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import generated
from provers import Interval, Value, binade, enclose, require, two, written

ROW_WIDTH = 1 << 12  # In units of a double's top word.
ZERO = (Fraction(0), Fraction(0))
EXPONENTS = ((Fraction(-1075), Fraction(-1)), (Fraction(1), Fraction(1025)))  # All but 0.
FAR_FROM_ONE = two(-5)


@dataclass
class Case:
    """Some rows, or a part of one, with some exponents."""

    r: Interval
    c_high: Interval
    c_low: Interval
    c_miss: Interval
    k: Interval = ZERO

    @property
    def is_row_of_one(self) -> bool:
        return self.k == self.c_high == ZERO

    def least_binade(self) -> int:
        """A guess at that of the logarithm, which the proofs check."""
        ends = (self.k[i] * math.log(2) + self.c_high[i] + math.log1p(self.r[i]) for i in (0, 1))
        return binade(Fraction(min(abs(end) for end in ends)))


def hull(*intervals: Interval) -> Interval:
    return (min(low for low, _ in intervals), max(high for _, high in intervals))


def joined(cases: list[Case], k: Interval = ZERO) -> Case:
    columns = zip(*((case.r, case.c_high, case.c_low, case.c_miss) for case in cases))
    r, c_high, c_low, c_miss = (hull(*column) for column in columns)
    return Case(r, c_high, c_low, c_miss, k)


def inverse_in(c_low: Fraction) -> Fraction:
    top = ((generated.bits_of(c_low) << 11) + (1023 << 20)) % 2**32
    return generated.from_bits(top << 32)


def rows_of(table: generated.Constants) -> Iterator[Case]:
    require(len(table.rows) == 2 ** table["index_bits"] == 256, "the table has 256 rows")
    inverses = [inverse_in(c_low) for _, c_low in table.rows]
    logs = enclose(*(f"-log({inverse})" for inverse in inverses))
    for index, ((high, low), inverse, log_c) in enumerate(zip(table.rows, inverses, logs)):
        top = int(table["start"]) + index * ROW_WIDTH
        first, last = generated.from_bits(top << 32), generated.from_bits(top + ROW_WIDTH << 32)
        r = (first * inverse - 1, last * inverse - 1)
        grid = two(binade(first) - 52) / inverse.denominator
        require(max(-r[0], r[1]) <= grid * 2**53, f"r is a double in row {index}")
        require(grid >= two(-62), f"r is a multiple of 2^-62 in row {index}")
        require((high * 2**42).denominator == 1, f"c_high is short in row {index}")
        yield Case(r, (high, high), (low, low), (log_c[0] - high - low, log_c[1] - high - low))


def cases_of(table: generated.Constants) -> Iterator[Case]:
    rows = list(rows_of(table))
    for k in EXPONENTS:
        yield joined(rows, k)
    yield joined([row for row in rows if row.c_high[0] >= FAR_FROM_ONE])
    yield joined([row for row in rows if row.c_high[0] <= -FAR_FROM_ONE])
    for row in rows:
        if abs(row.c_high[0]) >= FAR_FROM_ONE:
            continue
        # In the row of 1, a smaller r is 0, and then so is every step.
        gap = two(-53) if row.is_row_of_one else Fraction(0)
        for low, high in ((row.r[0], min(row.r[1], -gap)), (max(row.r[0], gap), row.r[1])):
            if low < high:
                yield Case((low, high), row.c_high, row.c_low, row.c_miss)


def reach_of(table: generated.Constants) -> Interval:
    return joined(list(rows_of(table))).r


def hypotheses(table: generated.Constants, case: Case, fit: Interval) -> dict[str, Value]:
    """What log_reduction.gappa needs."""
    # The library leaves k where it stands in the top word.
    high, low = table["ln2_high"] * 2**20, table["ln2_low"] * 2**20
    (ln2_miss,) = enclose(f"log(2) - {high} - {low}")
    ranges = {"k": case.k, "r": case.r, "c_high": case.c_high, "c_low": case.c_low}
    ranges |= {"C_MISS": case.c_miss, "LN2_MISS": ln2_miss, "FIT": fit}
    given = [f"{name} in {written(interval)}" for name, interval in ranges.items()]
    given += ["@FIX(c_high, -42)", "@FIX(r, -62)"]
    return {"ln2_high": high, "ln2_low": low, "given": " /\\ ".join(given)}
