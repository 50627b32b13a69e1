"""Builds a PyTorch operator on ulpine, and fails unless its CPU and GPU sides give the same bits.

It needs PyTorch, the ulpine package, nvcc and ninja.
"""

import sys
from pathlib import Path

import torch
import ulpine
from torch.utils import cpp_extension

HERE = Path(__file__).resolve().parent
COUNT = 1 << 20


def has_same_bits(dtype: torch.dtype, bits: torch.dtype) -> bool:
    kelvins = 10 + torch.arange(COUNT, dtype=dtype) / 256
    on_cpu = torch.ops.example.rate(kelvins)
    on_gpu = torch.ops.example.rate(kelvins.cuda())
    differing = int(torch.count_nonzero(on_gpu.cpu().view(bits) != on_cpu.view(bits)))
    print(f"{dtype}: {differing} of {COUNT} results differ from the CPU's")
    return differing == 0


def main() -> int:
    cpp_extension.load(
        "ulpine_example",
        [f"{HERE}/host.cpp", f"{HERE}/kernels.cu"],
        extra_include_paths=[ulpine.get_include()],
        extra_cflags=["-O2"],
        is_python_module=False,
    )
    floats_agree = has_same_bits(torch.float32, torch.int32)
    doubles_agree = has_same_bits(torch.float64, torch.int64)
    return 0 if floats_agree and doubles_agree else 1


if __name__ == "__main__":
    sys.exit(main())
