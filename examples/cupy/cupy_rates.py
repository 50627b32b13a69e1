"""Calls ulpine in a CuPy RawKernel, and fails unless the CPU gives the same bits.

It needs CuPy, the ulpine package and a C++ compiler.
"""

import ctypes
import subprocess
import sys
import tempfile
from pathlib import Path

import cupy
import numpy
import ulpine

HERE = Path(__file__).resolve().parent
FLAGS = ("-std=c++17", f"-I{ulpine.get_include()}", f"-I{HERE.parent}")
COUNT = 1 << 20
BLOCK = 256


def build_for_cpu() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        library = f"{folder}/host.so"
        command = ["c++", *FLAGS, "-O2", "-shared", "-fPIC", f"{HERE}/host.cpp", "-o", library]
        subprocess.run(command, check=True)
        return ctypes.CDLL(library)


def has_same_bits(dtype: str, host: ctypes.CDLL) -> bool:
    kelvins = 10 + numpy.arange(COUNT, dtype=dtype) / 256

    kernel = cupy.RawKernel((HERE / "kernels.cu").read_text(), f"rates_{dtype}", options=FLAGS)
    on_gpu = cupy.empty(COUNT, dtype)
    kernel((COUNT // BLOCK,), (BLOCK,), (on_gpu, cupy.asarray(kelvins), numpy.int32(COUNT)))

    on_cpu = numpy.empty(COUNT, dtype)
    host[f"rates_{dtype}"](on_cpu.ctypes, kelvins.ctypes, COUNT)

    bits = f"u{kelvins.itemsize}"
    differing = int(numpy.count_nonzero(on_gpu.get().view(bits) != on_cpu.view(bits)))
    print(f"{dtype}: {differing} of {COUNT} results differ from the CPU's")
    return differing == 0


def main() -> int:
    host = build_for_cpu()
    agreements = [has_same_bits(dtype, host) for dtype in ("float32", "float64")]
    return 0 if all(agreements) else 1


if __name__ == "__main__":
    sys.exit(main())
