"""PTX of many kinds is rewritten as a loading module's would be, and ptxas takes it."""

import collections
import os
import shutil
import sys
import unittest
from pathlib import Path

from harness import CALLEE, CALLER, FIXTURES, ROOT, ULPINE, InFolder

CUDA_12 = ROOT / "build/cuda-12/bin/nvcc"
NO_PTX = "-gencode=arch=compute_90,code=sm_90"
KERNEL = """.version 8.0
.target sm_90
.address_size 64
.visible .entry {name}(.param .u64 place) {{
  .reg .f32 %x; .reg .b64 %p;
  ld.param.u64 %p, [place];
  ld.f32 %x, [%p];
  {code}
  st.f32 [%p], %x;
  ret;
}}"""


class Rewriting(InFolder):
    def replace(self, gpu: int = 90) -> list[list[str]]:
        """Returns the lines of the list of checks for `module.image`."""
        stem = self.folder / "module"
        self.call(ULPINE, "nan", "--replace", stem, str(gpu), "0", "4096", ULPINE_NAN_FOLDER=".")
        return [line.split() for line in Path(f"{stem}-checks.nan").read_text().splitlines()]

    def checked(self, source: Path, *flags: str, gpu: int = 90, nvcc: Path | str = "nvcc") -> None:
        self.call(nvcc, "-w", "-std=c++17", f"-I{ROOT}/include", *flags, source, "-o=module.image")
        self.expect_all_checked(gpu)

    def expect_all_checked(self, gpu: int = 90) -> None:
        (self.folder / "module.cubin").unlink(missing_ok=True)
        self.lines = self.replace(gpu)
        functions = [line for line in self.lines if line[0] == "function"]
        self.assertTrue(functions, self.lines)
        self.assertEqual([" ".join(line) for line in functions if len(line) > 3], [])
        self.assertEqual((self.folder / "module.cubin").read_bytes()[:4], b"\x7fELF")

    def judged(self) -> dict[str, list[str]]:
        """By function, what could be named as an origin."""
        names = [line[2] for line in self.lines if line[0] == "function"]
        found = collections.defaultdict(list)
        for line in self.lines:
            if line[:2] in (["check", "call"], ["check", "operation"]):
                found[names[int(line[3])]].append(line[2])
        return found


class Corpus(Rewriting):
    def test_every_kind_of_operation_on_each_generation(self) -> None:
        for gpu in (75, 89, 90, 100, 120):
            with self.subTest(gpu):
                self.checked(FIXTURES / "origins.cu", "-ptx", f"-arch=sm_{gpu}", gpu=gpu)

    def test_each_container_and_way_to_build(self) -> None:
        for flags in ("-fatbin", "-cubin -lineinfo", "-ptx -G", "-fatbin --use_fast_math"):
            with self.subTest(flags):
                self.checked(FIXTURES / "origins.cu", "-arch=sm_90", *flags.split())

    def test_rare_opcodes_and_tensor_cores(self) -> None:
        for source in ("audit/kernels/opcodes.cu", "runtime/fixtures/tensor.cu"):
            with self.subTest(source):
                self.checked(ROOT / "tests" / source, "-ptx", "-arch=sm_90a")

    def test_the_examples(self) -> None:
        for source in sorted(ROOT.glob("examples/*.cu")):
            with self.subTest(source.name):
                self.checked(source, "-ptx", "-arch=sm_90", "--extended-lambda")

    def test_triton(self) -> None:
        triton = ROOT / "tests/audit/fixtures/triton_cache/widened/widened.ptx"
        shutil.copy(triton, self.folder / "module.image")
        self.expect_all_checked()

    def test_what_the_program_links_keeps_its_ptx(self) -> None:
        toolkit = Path(str(shutil.which("nvcc"))).resolve().parents[1]
        linkers = list(toolkit.glob("lib*/libnvJitLink.so.1?"))
        if not linkers:
            self.skipTest("this toolkit has no nvJitLink")
        self.call("nvcc", "-ptx", "-arch=sm_90", FIXTURES / "origins.cu", "-o=module.ptx")
        program = [sys.executable, str(FIXTURES / "link_ptx.py"), str(linkers[0])]
        self.call(*program)
        self.assertIn("it has only machine code", " ".join(self.replace()[-1]))
        self.call(*program, LD_PRELOAD=os.environ["KEEP_PTX"])
        self.expect_all_checked()

    @unittest.skipUnless(CUDA_12.exists(), "scripts/test did not install CUDA 12")
    def test_cuda_12(self) -> None:
        self.checked(FIXTURES / "origins.cu", "-fatbin", "-arch=sm_90", nvcc=CUDA_12)


class Calls(Rewriting):
    def test_a_math_function_is_one_check(self) -> None:
        self.checked(FIXTURES / "math_calls.cu", "-ptx", "-arch=sm_90")
        judged = self.judged()
        self.assertEqual(len(judged), 82)
        self.assertEqual({k: v for k, v in judged.items() if v != [k.split("_")[0]]}, {})

    def test_calls_are_found_among_other_code(self) -> None:
        self.checked(FIXTURES / "calls_in_context.cu", "-ptx", "-arch=sm_90")
        judged = {name: sorted(set(each)) for name, each in self.judged().items()}
        expected = {name: sorted(name.split("_")[1:]) for name in judged}
        self.assertEqual(judged, expected)


class Literals(Rewriting):
    def stores_watched(self, code: str) -> int:
        """Counts the checks of stores that are given a literal, or what may be a NaN constant."""
        ptx = KERNEL.format(name="k", code=".reg .b32 %r; .reg .pred %q; " + code)
        (self.folder / "module.image").write_text(ptx)
        self.expect_all_checked()
        constants = {"-", *(line[1] for line in self.lines if line[0] == "constant")}
        stores = [line for line in self.lines if line[:2] == ["check", "store"]]
        return sum(line[-1].split(":")[0] in constants for line in stores)

    def expect_watched(self, stores: int, *codes: str) -> None:
        for code in codes:
            with self.subTest(code):
                self.assertEqual(self.stores_watched(code), stores)

    def test_each_way_to_write_a_nan(self) -> None:
        self.expect_watched(
            1,
            "selp.f32 %x, 0f7FFFFFFF, %x, %q;",
            "mov.b32 %r, 2147483647; mov.b32 %x, %r;",
            "mov.u32 %r, 2143289344; st.u32 [%p+4], %r;",
            "st.u32 [%p+4], 2143289344;",
            "st.f32 [%p+4], 0f7FC00000;",
            "st.u64 [%p+8], -2251799813685248;",
        )

    def test_infinities_integers_and_masks_are_none(self) -> None:
        self.expect_watched(
            0,
            "selp.f32 %x, 0fFF800000, %x, %q;",
            "mov.u32 %r, 2147483647; st.u32 [%p+4], %r;",
            "st.u64 [%p+8], 2143289344;",
            "mov.b32 %r, 2143289344; and.b32 %x, %x, %r;",
        )


class Linked(Rewriting):
    def link(self, container: str, caller_flags: str, callee_flags: str) -> list[list[str]]:
        """Gives `module.image` the linked code, and after a fatbin those of its units."""
        units = {"caller.fatbin": (CALLER, caller_flags), "callee.fatbin": (CALLEE, callee_flags)}
        for name, (source, flags) in units.items():
            self.call("nvcc", "-fatbin", "-rdc=true", *flags.split(), source, "-o", name)
        self.call("nvcc", "-dlink", "-arch=sm_90", container, *units, "-o=linked")
        parts = ["linked", *(units if container == "-fatbin" else [])]
        image = b"".join((self.folder / part).read_bytes() for part in parts)
        (self.folder / "module.image").write_bytes(image)
        return self.replace()

    def expect_both_units_checked(self, container: str, flags: str) -> None:
        self.link(container, flags, flags)
        self.expect_all_checked()
        self.assertEqual(self.judged()["_Z10call_blendPf"], ["mul"])
        self.assertIn("div", self.judged()["_Z5blendPKf"])
        files = {line[2] for line in self.lines if line[0] == "file"}
        self.assertLessEqual({str(CALLER), str(CALLEE)}, files)

    def test_units_that_keep_their_ptx(self) -> None:
        self.expect_both_units_checked("-fatbin", "-arch=sm_90 -lineinfo")

    def test_a_cubin_that_holds_the_ptx_of_each_unit(self) -> None:
        self.expect_both_units_checked("-cubin", f"{NO_PTX} -lineinfo")

    def test_a_unit_without_ptx_is_linked_as_it_is(self) -> None:
        lines = [" ".join(line) for line in self.link("-fatbin", "-arch=sm_90", NO_PTX)]
        self.assertIn("function device _Z5blendPKf it has only machine code", lines)
        self.assertEqual((self.folder / "module.kernels").read_text(), "+_Z10call_blendPf\n")
        self.assertIn(b".text._Z12apply_factorPf", (self.folder / "module.cubin").read_bytes())

    def test_a_part_of_a_module_never_replaces_the_whole(self) -> None:
        lines = self.link("-cubin", NO_PTX, f"{NO_PTX} -lineinfo")
        self.assertFalse((self.folder / "module.cubin").exists())
        self.assertIn("it is linked with code that has no PTX", " ".join(lines[-1]))


class Stack(Rewriting):
    def growth(self, source: Path) -> int:
        self.checked(source, "-ptx", "-arch=sm_90")
        return int((self.folder / "module.stack").read_text())

    def test_only_recursion_needs_a_larger_stack(self) -> None:
        self.assertGreater(self.growth(FIXTURES / "recursion.cu"), 2)
        self.assertEqual(self.growth(FIXTURES / "symbols.cu"), 1)


class LeftAlone(Rewriting):
    def reason_for(self, ptx: str) -> str:
        (self.folder / "module.image").write_text(ptx)
        lines = self.replace()
        self.assertFalse((self.folder / "module.cubin").exists())
        return " ".join(lines[-1])

    def test_an_unknown_instruction_leaves_the_kernel_as_it_is(self) -> None:
        reason = self.reason_for(KERNEL.format(name="k", code="atom.add.f32 _, [%p], %x;"))
        self.assertIn("ulpine does not know its instruction `atom.add.f32`", reason)
        self.assertEqual((self.folder / "module.kernels").read_text(), "-k\n")

    def test_what_ptxas_refuses_is_left_as_it_is(self) -> None:
        reason = self.reason_for(KERNEL.format(name="k", code="novel.b64 %p, %p;"))
        self.assertIn("ptxas refused it: Not a name of any known instruction", reason)

    def test_a_call_of_a_function_that_is_missing_is_named(self) -> None:
        ptx = KERNEL.format(name="k", code="call absent;")
        reason = self.reason_for(ptx.replace(".visible", ".extern .func absent();\n.visible"))
        self.assertIn("ptxas refused it: Unresolved extern function 'absent'", reason)

    def test_ptx_for_an_older_gpu_does_not_replace_newer_machine_code(self) -> None:
        codes = ["-gencode=arch=compute_80,code=compute_80", "-gencode=arch=compute_90,code=sm_90"]
        self.call("nvcc", "-fatbin", *codes, FIXTURES / "machine_code.cu", "-o=module.image")
        self.assertIn("may differ from its code for sm_90", " ".join(self.replace()[-1]))


if __name__ == "__main__":
    unittest.main()
