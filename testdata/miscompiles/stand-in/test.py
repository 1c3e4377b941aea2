"""test.py COUNT SIZE: two kernels that leave COUNT of SIZE integers as they are, on the stand-in GPU."""

import struct
import sys

import gpu  # noqa: F401
import torch
import triton
import triton.language as tl


@triton.autotune([triton.Config({}, num_warps=1), triton.Config({}, num_warps=2)], key=[])
@triton.jit
def copy(data, TILE: tl.constexpr):
    tl.store(data + tl.arange(0, TILE), tl.load(data + tl.arange(0, TILE)))


@triton.jit
def flip(data, zero, TILE: tl.constexpr):
    at = data + tl.program_id(0) * TILE + tl.arange(0, TILE)
    tl.store(at, tl.load(at) ^ zero)


count, size = int(sys.argv[1]), int(sys.argv[2])
numbers = bytearray(struct.pack("i", 5)) * size
tensor = torch.frombuffer(numbers, dtype="int32")
copy[(1,)](tensor, 16)
flip[(count // 16,)](tensor, 0, 16)
print("PASS" if numbers[0] == 5 else "FAIL")
sys.exit(numbers[0] != 5)
