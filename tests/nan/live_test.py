"""`ulpine nan` on running programs, where there is a GPU."""

import importlib.util
import shutil
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

import searches
from harness import (
    CALLEE,
    CALLER,
    FIXTURES,
    ROOT,
    ULPINE,
    InFolder,
    expected_origins,
    found_origins,
)


class OnTheGpu(InFolder):
    def setUp(self) -> None:
        super().setUp()
        if "GPU: none" in self.call(ULPINE, "--version"):
            self.skipTest("there is no GPU")


class Runs(OnTheGpu, searches.Searches):
    built: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.built = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))

    def program(self) -> Path:
        runs, library = self.built / "runs", self.built / "library.o"
        if not runs.exists():
            # For nvcc, `native` leaves out the PTX.
            self.call("nvcc", "-arch=native", "-c", FIXTURES / "machine_code.cu", "-o", library)
            self.call("nvcc", "-arch=compute_75", "-lineinfo", FIXTURES / "runs.cu", library)
            shutil.move(self.folder / "a.out", runs)
        return runs

    def search(self, way: str, *options: str) -> Any:
        if way == "origins":
            return self.nan(FIXTURES / "origins.cu", *options)
        return self.nan(*options, "--", self.program(), way)

    def test_a_launch_range_narrows_the_search(self) -> None:
        self.only_origin(self.search("loop", "--launch-range", "7"), launch=7)
        for launches in (":6", "8:"):
            report = self.search("loop", "--launch-range", launches)
            self.assertEqual((report["status"], report["origins"]), (0, []))

    def test_it_can_stop_at_the_first(self) -> None:
        report = self.search("sleep", "--stop-at-first")
        self.only_origin(report, launch=7)
        self.assertTrue(report["stopped"])

    def test_checks_outlast_a_reset_of_the_device(self) -> None:
        self.only_origin(self.search("reset"), launch=8, count=8)

    def test_a_recording_gives_the_same_report(self) -> None:
        live = self.search("divisor", "--record", "kept")
        self.assertEqual(self.nan("--from", "kept"), live | {"output": ""})

    def test_a_program_without_checked_kernels_is_no_all_clear(self) -> None:
        self.assertEqual(self.search("loop", "--kernel", "no_such")["status"], 2)
        self.assertEqual(self.nan("--", "true")["status"], 2)


class MathCalls(OnTheGpu):
    def expect_origins_to_match_results(self, *flags: str) -> None:
        report = self.nan(FIXTURES / "math_calls.cu", "--", "-w", *flags)
        printed = [line.split() for line in report["output"].splitlines()]
        expected = {w[0]: int(w[1]) for w in printed if len(w) == 2 and w[1].isdigit()}
        self.assertEqual(len(expected), 82)
        found = dict.fromkeys(expected, 0)
        for origin in report["origins"]:
            found[origin["kernel"]] += origin["count"]
        self.assertEqual(found, expected)

    def test_a_call_is_judged_by_its_arguments_and_result(self) -> None:
        self.expect_origins_to_match_results()


class Constants(OnTheGpu):
    def test_a_nan_constant_is_named_where_it_is_first_used(self) -> None:
        source = FIXTURES / "constants.cu"
        self.call("nvcc", "-arch=compute_75", "-lineinfo", source)
        for way, expected in enumerate(expected_origins(source)):
            with self.subTest(way):
                self.assertEqual(found_origins(self.nan("--", "./a.out", str(way))), [expected])
        self.assertEqual(self.nan("--", "./a.out")["origins"], [])


class Crowds(OnTheGpu):
    def test_no_thread_logs_an_effect_before_its_cause(self) -> None:
        source = FIXTURES / "crowd.cu"
        self.call("nvcc", "-arch=compute_75", "-lineinfo", source)
        for _ in range(3):
            self.assertEqual(found_origins(self.nan("--", "./a.out")), expected_origins(source))
            (arrival,) = self.nan("--", "./a.out", "given")["origins"]
            self.assertEqual((arrival["cause"], arrival["operation"]), ("outside", "ld"))


class HealthyPrograms(OnTheGpu):
    def expect_no_change(self, source: Path, *flags: str) -> None:
        self.call("nvcc", "-arch=compute_75", "-std=c++17", f"-I{ROOT}/include", *flags, source)
        plain = [line for line in self.call("./a.out").splitlines() if "time" not in line]
        report = self.nan("--", "./a.out")
        self.assertEqual((report["status"], report["origins"]), (0, []))
        self.assertLessEqual(set(plain), set(report["output"].splitlines()))

    def test_the_largest_block_still_launches(self) -> None:
        self.expect_no_change(FIXTURES / "wide.cu")

    def test_symbols_and_special_launches_still_work(self) -> None:
        self.expect_no_change(FIXTURES / "symbols.cu")

    def test_relocatable_code_still_runs(self) -> None:
        self.expect_no_change(FIXTURES / "symbols.cu", "-rdc=true")

    def test_relocatable_code_without_ptx_still_runs(self) -> None:
        self.call("nvcc", "-arch=native", "-rdc=true", FIXTURES / "symbols.cu")
        self.assertIn(self.call("./a.out"), self.nan("--", "./a.out")["output"])

    def test_recursion_goes_as_deep_as_before(self) -> None:
        for flags in ("-rdc=false", "-rdc=true", "-DLOADS_DURING_CAPTURE"):
            with self.subTest(flags):
                self.expect_no_change(FIXTURES / "recursion.cu", flags)

    def test_results_stay_the_same(self) -> None:
        self.expect_no_change(ROOT / "examples/monte_carlo.cu", "-fmad=false")


class LinkedPrograms(OnTheGpu):
    """For nvcc, `native` leaves out the PTX."""

    def search_units(self, caller_flags: str, callee_flags: str) -> Any:
        self.call("nvcc", "-dc", *caller_flags.split(), CALLER, "-o=caller.o")
        self.call("nvcc", "-dc", *callee_flags.split(), CALLEE, "-o=callee.o")
        self.call("nvcc", "-arch=native", "caller.o", "callee.o")
        report = self.nan("--", "./a.out")
        self.assertIn(self.call("./a.out"), report["output"])
        return report

    def test_each_unit_is_checked(self) -> None:
        expected = sorted(expected_origins(CALLER) + expected_origins(CALLEE))
        self.assertEqual(found_origins(self.nan(CALLER, CALLEE, "--", "-rdc=true")), expected)
        for flags in ("-arch=compute_75 -lineinfo", "-arch=native -lineinfo", "-arch=native -G"):
            with self.subTest(flags):
                self.assertEqual(found_origins(self.search_units(flags, flags)), expected)

    def test_a_unit_without_ptx_runs_as_it_is(self) -> None:
        report = self.search_units("-arch=native", "-arch=compute_75 -lineinfo")
        self.assertEqual(found_origins(report), expected_origins(CALLEE))
        self.assertEqual([kernel["checked"] for kernel in report["kernels"]], [False, True])

    def test_a_function_without_ptx_is_listed(self) -> None:
        report = self.search_units("-arch=compute_75 -lineinfo", "-arch=native")
        self.assertEqual(found_origins(report), expected_origins(CALLER))
        self.assertEqual([each["input"] for each in report["skipped"]], ["blend(float const*)"])

    def test_a_part_of_a_module_never_replaces_the_whole(self) -> None:
        report = self.search_units("-arch=native", "-arch=native -lineinfo")
        self.assertEqual([kernel["checked"] for kernel in report["kernels"]], [False, False])


class Python(OnTheGpu):
    def search_script(self, name: str, *modules: str) -> Any:
        for module in modules:
            if importlib.util.find_spec(module) is None:
                self.skipTest(f"{module} is not installed")
        report = self.nan("--", sys.executable, FIXTURES / name)
        self.assertEqual(report["ending"]["status"], 0, report["output"])
        return report

    def test_triton(self) -> None:
        report = self.search_script("triton_softmax.py", "torch", "triton")
        self.assertEqual(found_origins(report), expected_origins(FIXTURES / "triton_softmax.py"))

    def test_numba(self) -> None:
        report = self.search_script("numba_ratio.py", "numba_cuda")
        expected = [(0, "overflow", "stored", 1), *expected_origins(FIXTURES / "numba_ratio.py")]
        self.assertEqual(found_origins(report), expected)

    def test_cupy(self) -> None:
        root, logarithm = self.search_script("cupy_norm.py", "cupy")["origins"]
        self.assertEqual((root["cause"], root["line"]), ("negative-root", 3))
        self.assertIn("sqrtf(variance)", root["source"])
        self.assertEqual(logarithm["cause"], "zero-logarithm")


class Sanitizer(OnTheGpu):
    def expect_clean(self, *tools: str) -> None:
        if shutil.which("compute-sanitizer") is None:
            self.skipTest("compute-sanitizer is not installed")
        for tool in tools:
            sanitizer = ["compute-sanitizer", "--tool", tool, "--error-exitcode", "9"]
            script = [sys.executable, str(FIXTURES / "launch_rewritten.py"), ULPINE]
            self.assertIn("0 errors", self.call(*sanitizer, *script, self.folder / "module"))

    def test_the_rewritten_kernels_are_clean(self) -> None:
        self.call("nvcc", "-ptx", "-lineinfo", FIXTURES / "origins.cu", "-o", "module.image")
        self.expect_clean("memcheck", "initcheck", "synccheck")

    def test_they_are_clean_when_linked(self) -> None:
        self.write("first.cu", "__device__ float square(float x) { return x * x; }")
        flags = ["-arch=native", "-lineinfo", "-dlink", "-cubin", "-o=module.image"]
        self.call("nvcc", *flags, "first.cu", FIXTURES / "origins.cu")
        self.expect_clean("memcheck")


if __name__ == "__main__":
    unittest.main()
