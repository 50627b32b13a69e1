"""The reports of `ulpine nan`, from recordings."""

import unittest
from pathlib import Path
from typing import Any

import searches
from harness import FIXTURES, ROOT, ULPINE, InFolder, line_of


class WithRecordings(InFolder):
    def copy(self, way: str, old: str = "", new: str = "") -> Path:
        """A recording, as if it were made in this checkout, and with `old` replaced."""
        folder = self.folder / way
        folder.mkdir(exist_ok=True)
        stored = FIXTURES / "recordings"
        # The ways of one program share its module.
        shared = [] if way in ("origins", "constant") else list(stored.glob("*.nan"))
        for path in [*(stored / way).iterdir(), *shared]:
            text = path.read_text().replace(old, new).replace("/src/ulpine", str(ROOT))
            (folder / path.name).write_text(text)
        return folder


class Recorded(WithRecordings, searches.Searches):
    def search(self, way: str, *options: str) -> Any:
        return self.nan("--from", self.copy(way), *options)

    def text(self, way: str, *options: str) -> str:
        return self.run_here(ULPINE, "nan", "--from", self.copy(way), *options).stdout

    def test_the_text_gives_the_operands_the_launch_and_a_thread(self) -> None:
        text = self.text("divisor")
        for part in (
            "overflow of float makes an infinity, which reaches memory",
            "3 |   ratio[threadIdx.x] = measured[threadIdx.x] / predicted[threadIdx.x];",
            "= 2 / 1e-39 gives inf in float",
            "= first in launch 1, which is launch 1 of ratios",
            "= by thread (5, 0, 0) of block (0, 0, 0); 1 time in all",
            "\n2 origins in 2 checked kernels\n",
        ):
            self.assertIn(part, text)

    def test_a_nan_constant_does_not_come_from_outside(self) -> None:
        line = line_of(FIXTURES / "constants.cu", "value * data->zero")
        self.only_origin(self.search("constant"), cause="constant", line=line, fate="stored")

    def test_a_long_list_is_cut_short(self) -> None:
        self.assertEqual(self.text("origins").count("[first-nonfinite]: "), 10)
        self.assertEqual(self.text("origins", "--all").count("note[first-nonfinite]"), 2)

    def test_a_kernel_in_an_unnamed_namespace_keeps_its_name(self) -> None:
        folder = self.copy("library", "_Z7spoilerPf", "_ZN2at12_GLOBAL__N_14fillEPf")
        text = self.run_here(ULPINE, "nan", "--from", folder).stdout
        self.assertIn("before it was at::(anonymous namespace)::fill()", text)

    def test_a_kernel_of_numba_is_named_without_its_tags(self) -> None:
        folder = self.copy("library", "_Z7spoilerPf", "_ZN8__main__4fillB2v1B8cw51cXTLEx")
        text = self.run_here(ULPINE, "nan", "--from", folder).stdout
        self.assertIn("before it was __main__::fill()", text)

    def test_fusing_is_mentioned(self) -> None:
        self.assertIn("may change which products are fused", self.text("divisor"))

    def test_a_recording_that_went_through_windows_reads_the_same(self) -> None:
        plain = self.search("divisor")
        self.assertEqual(self.nan("--from", self.copy("divisor", "\n", "\r\n")), plain)


class Refusals(WithRecordings):
    def expect_refusal(self, text: str, *arguments: str | Path) -> None:
        result = self.run_here(ULPINE, "nan", *arguments)
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        self.assertIn(text, result.stderr)
        self.assertIn("help: ", result.stderr)

    def test_commands_that_make_no_sense(self) -> None:
        self.expect_refusal("a program after `--`")
        self.expect_refusal("missing.cu", "missing.cu")
        for launches in ("0:4", "5:4", "x", "1:2:3", "99999999999"):
            self.expect_refusal("not a range", "--launch-range", launches, "--", "true")

    def test_damaged_recordings(self) -> None:
        self.expect_refusal("nowhere", "--from", "nowhere")
        self.expect_refusal(".nan", "--from", self.copy("divisor", "\nsite ", "\nsight "))
        self.expect_refusal(
            "release", "--from", self.copy("divisor", "ulpine-nan ", "ulpine-nan 9")
        )
        folder = self.copy("divisor")
        for path in folder.glob("*-checks.nan"):
            path.unlink()
        self.expect_refusal("-checks.nan is missing", "--from", folder)


if __name__ == "__main__":
    unittest.main()
