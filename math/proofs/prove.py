"""Proves the error bounds of the double functions: `python3 math/proofs/prove.py [NAME...]`."""

import sys
from collections.abc import Callable
from fractions import Fraction

import exp_proof
import generated
import log_proof
import pow_proof
import sine_proof
from provers import Unproved

Reader = Callable[[str, str], generated.Constants]

# In ULP, for a normal result.
BOUNDS = {"exp": "0.84", "log": "0.77", "pow": "0.92", "sin": "0.92"}


def prove(name: str, bound: str, read: Reader = generated.read) -> None:
    """`sin` stands for cos and sincos too."""
    powers, logs = read("exp_table", "ExpTable"), read("log_table", "LogTable")
    proofs: dict[str, Callable[[Fraction], None]] = {
        "exp": lambda ulps: exp_proof.prove(read("exp", "BaseE"), powers, ulps),
        "log": lambda ulps: log_proof.prove(logs, ulps),
        "pow": lambda ulps: pow_proof.prove(logs, powers, ulps),
        "sin": lambda ulps: sine_proof.prove(read("sin", "Radians"), ulps),
    }
    proofs[name](Fraction(bound))


def main(names: list[str]) -> int:
    if unknown := set(names) - BOUNDS.keys():
        print(f"error: no proof for {min(unknown)}; choose from", *BOUNDS, file=sys.stderr)
        return 2
    for name in names or BOUNDS:
        try:
            prove(name, BOUNDS[name])
        except Unproved as failure:
            print(f"error: the proof of {name} fails at: {failure}", file=sys.stderr)
            return 1
        print(f"{name}: within {BOUNDS[name]} ULP")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
