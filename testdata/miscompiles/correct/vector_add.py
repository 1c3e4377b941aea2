"""Masked element-wise addition."""
import triton
import triton.language as tl


@triton.jit
def vector_add(lhs, rhs, dst, count, TILE: tl.constexpr):
    idx = tl.program_id(0) * TILE + tl.arange(0, TILE)
    live = idx < count
    total = tl.load(lhs + idx, mask=live) + tl.load(rhs + idx, mask=live)
    tl.store(dst + idx, total, mask=live)
