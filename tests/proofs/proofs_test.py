"""A proof must fail for a wrong constant, and for a bound that some argument is known to break."""

import unittest
from fractions import Fraction

import generated
from prove import BOUNDS, Reader, prove
from provers import Unproved


def with_fault(struct: str, member: str, relative_change: Fraction) -> Reader:
    """Changes a member's first number, or that of the second row."""

    def read(header: str, name: str) -> generated.Constants:
        constants = generated.read(header, name)
        if name == struct:
            numbers = constants.rows[1] if member == "rows" else constants.members[member]
            numbers[0] = Fraction(float(numbers[0] * (1 + relative_change)))
        return constants

    return read


class Faults(unittest.TestCase):
    def test_a_wrong_constant(self) -> None:
        for function, struct, member, bits in (
            ("exp", "BaseE", "polynomial", 45),
            ("exp", "BaseE", "minus_step", 52),
            ("exp", "ExpTable", "rows", 51),
            ("log", "LogTable", "ln2_low", 4),
            ("log", "LogTable", "rows", 40),
            ("pow", "LogTable", "cubic", 40),
            ("sin", "Radians", "scaled_quarter_second", 40),
            ("sin", "Radians", "scaled_quarter_third", 30),
        ):
            with self.subTest(function, member=member), self.assertRaises(Unproved):
                prove(function, BOUNDS[function], with_fault(struct, member, Fraction(1, 2**bits)))

    def test_a_bound_below_an_error_that_was_seen(self) -> None:
        for function, bound in (("exp", "0.79"), ("log", "0.75")):
            with self.subTest(function), self.assertRaises(Unproved):
                prove(function, bound)


if __name__ == "__main__":
    unittest.main()
