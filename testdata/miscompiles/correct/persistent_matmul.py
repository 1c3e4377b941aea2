"""Persistent, warp-specialised C = A @ B.T; A and B arrive as host-made descriptors."""
import triton
import triton.language as tl


@triton.jit
def persistent_matmul(a_tiles, b_tiles, c, M, N, K, TM: tl.constexpr, TN: tl.constexpr, TK: tl.constexpr,
                      WORKERS: tl.constexpr, FLAT: tl.constexpr):
    across = tl.cdiv(N, TN)
    for job in tl.range(tl.program_id(0), tl.cdiv(M, TM) * across, WORKERS, flatten=FLAT, warp_specialize=True):
        row = (job // across) * TM
        col = (job % across) * TN
        total = tl.zeros([TM, TN], tl.float32)
        for step in range(tl.cdiv(K, TK)):
            total = tl.dot(a_tiles.load([row, step * TK]), b_tiles.load([col, step * TK]).T, total)
        rows = row + tl.arange(0, TM)[:, None]
        cols = col + tl.arange(0, TN)[None, :]
        tl.store(c + rows * N + cols, total, mask=(rows < M) & (cols < N))
