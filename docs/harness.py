"""A template for `reduce --triton-harness 'python harness.py'`. Replace the kernel and the data.

It follows the tag of each candidate. Exit status: 0 right, 1 wrong values, 2 any other failure.
"""

import json
import os
import sys
import traceback

import torch
import triton
import triton.language as tl

SENTINEL = -12345.0
SIZE = 1000


@triton.jit
def kernel(x, y, total, product, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    a = tl.load(x + at, mask=at < n)
    b = tl.load(y + at, mask=at < n)
    tl.store(total + at, a + b, mask=at < n)
    tl.store(product + at, a * b, mask=at < n)


def follow_expectation(expected):
    """Adjusts `expected`, which has one tensor for each store of the IR, in the order of its text."""
    if "REDUCE_EXPECT" in os.environ:
        with open(os.environ["REDUCE_EXPECT"]) as file:
            for store in json.load(file)["stores"]:
                expected[store["index"]].fill_(SENTINEL if store["state"] == "removed" else store["value"])


def main():
    generator = torch.Generator().manual_seed(0)
    x, y = (torch.randn(SIZE, generator=generator) for _ in range(2))
    outputs = [torch.full((SIZE,), SENTINEL, device="cuda") for _ in range(2)]
    # AMD's back end refuses the keyword ir_override, even with None. There reduce uses a directory.
    override = {"ir_override": os.environ["ABLATION_TTGIR"]} if "ABLATION_TTGIR" in os.environ else {}
    kernel[(triton.cdiv(SIZE, 256),)](x.cuda(), y.cuda(), *outputs, SIZE, BLOCK=256, **override)
    got = [output.cpu() for output in outputs]

    # After a relax edit the values mean nothing; only a crash, hang or diagnostic counts.
    if os.environ.get("ABLATION_ORACLE") == "relax":
        return 0
    expected = [x + y, x * y]
    follow_expectation(expected)
    wrong = [int((~torch.isclose(ours, theirs)).sum()) for ours, theirs in zip(got, expected)]
    if not any(wrong):
        print("PASS")
        return 0
    # The more this line says, the surer reduce is that an edit left the same wrong output.
    print(f"FAIL wrong={wrong} checksums={[round(output.double().sum().item(), 3) for output in got]}")
    return 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Exception:
        traceback.print_exc()
        sys.exit(2)
