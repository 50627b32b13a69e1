"""Fixes random programs, and runs both versions on the host.

A safe edit must keep the build, every integer and every double, and may move a float only by
rounding. Blindly adding `f` to every literal must fail the same check, which shows that it can.
"""

import argparse
import math
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import programs

# A float may lose this much of its size, plus a multiple of what rounding an input costs it.
RELATIVE_TOLERANCE = 5e-5
INPUT_ROUNDINGS = 16
SMALLEST_FLOAT = 2.0**-126


@dataclass
class Tally:
    cases: int = 0
    edited: int = 0
    moved: int = 0
    faults: list[str] = field(default_factory=list)


def results(nvcc: str, source: Path) -> list[list[str]]:
    """Builds the program, and returns the words that each case prints."""
    program = source.with_suffix("")
    subprocess.run([nvcc, "-w", "-fdevice-syntax-only", source, "-o", program], check=True)
    output = subprocess.run([program], check=True, capture_output=True, text=True).stdout
    return [line.split() for line in output.splitlines()]


def is_explained(before: list[float], after: float) -> bool:
    """`before` holds the result, then those for inputs that are off by a rounding error."""
    if not all(map(math.isfinite, before)):
        return any(repr(each) == repr(after) for each in before)
    sensitivity = max(abs(each - before[0]) for each in before)
    allowed = RELATIVE_TOLERANCE * abs(before[0]) + INPUT_ROUNDINGS * sensitivity + SMALLEST_FLOAT
    return abs(after - before[0]) <= allowed


def fault_in(before: list[str], after: list[str]) -> str | None:
    words_per_row = 3 * programs.RUNS_PER_ROW
    for row, start in enumerate(range(0, len(before), words_per_row)):
        old, new = before[start : start + words_per_row], after[start : start + 3]
        floats = [float.fromhex(word) for word in old[::3]]
        if not is_explained(floats, float.fromhex(new[0])):
            return f"row {row}: the float {floats[0]} became {float.fromhex(new[0])}"
        if old[1:3] != new[1:]:
            return f"row {row}: the double and integer {old[1:3]} became {new[1:]}"
    return None


def check_the_check(nvcc: str, source: Path, before: list[list[str]]) -> None:
    blind = source.with_name("blind.cu")
    blind.write_text(re.sub(r"(\d\.\d+|\de-?\d+)\b", r"\1f", source.read_text()))
    if not any(map(fault_in, before, results(nvcc, blind))):
        sys.exit("narrowing every literal broke nothing, so the check is blind")


def check(options: argparse.Namespace, seeds: range, tally: Tally) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "cases.cu"
        original = programs.program(seeds)
        source.write_text(original)
        before = results(options.nvcc, source)
        if tally.cases == 0:
            check_the_check(options.nvcc, source, before)
        audit = [options.ulpine, "audit", source, "--fix", "--brief"]
        fixing = subprocess.run(audit, check=False, capture_output=True, text=True)
        if fixing.returncode not in (0, 1):
            sys.exit(f"ulpine failed on the seeds {seeds}:\n{fixing.stderr}")
        texts = zip(programs.cases_in(original), programs.cases_in(source.read_text()), strict=True)
        for (old, new), was, now in zip(texts, before, results(options.nvcc, source), strict=True):
            tally.cases += 1
            tally.edited += old != new
            tally.moved += was != now
            if fault := fault_in(was, now):
                tally.faults.append(f"{fault}\n{old}{new}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ulpine")
    parser.add_argument("nvcc")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--cases", type=int, default=100)
    parser.add_argument("--per-file", type=int, default=250)
    options = parser.parse_args()

    tally = Tally()
    seeds = range(options.first_seed, options.first_seed + options.cases)
    for start in range(0, len(seeds), options.per_file):
        check(options, seeds[start : start + options.per_file], tally)
        print(
            f"{tally.cases} cases: {tally.edited} edited, {tally.moved} with other bits, "
            f"{len(tally.faults)} broken",
            flush=True,
        )
    if tally.faults:
        sys.exit("\n".join(tally.faults))
    if tally.edited < tally.cases / 3:
        sys.exit("too few cases were edited for the test to mean much")


if __name__ == "__main__":
    main()
