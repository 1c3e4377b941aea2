"""Row-major matmul with bias and ReLU; the K loop is software-pipelined."""
import triton
import triton.language as tl


@triton.jit
def matmul(a, b, bias, c, M, N, K, TM: tl.constexpr, TN: tl.constexpr, TK: tl.constexpr, BAND: tl.constexpr):
    # Tiles are numbered in bands of BAND tile rows, column by column.
    per_band = BAND * tl.cdiv(N, TN)
    band = tl.program_id(0) // per_band
    slot = tl.program_id(0) % per_band
    height = tl.minimum(BAND, tl.cdiv(M, TM) - band * BAND)
    rows = (band * BAND + slot % height) * TM + tl.arange(0, TM)
    cols = (slot // height) * TN + tl.arange(0, TN)
    depth = tl.arange(0, TK)
    a_at = a + rows[:, None] * K + depth[None, :]
    b_at = b + depth[:, None] * N + cols[None, :]
    total = tl.zeros([TM, TN], tl.float32)
    for k in range(0, K, TK):
        left = tl.load(a_at, mask=(rows[:, None] < M) & (k + depth[None, :] < K), other=0.0)
        right = tl.load(b_at, mask=(k + depth[:, None] < K) & (cols[None, :] < N), other=0.0)
        total = tl.dot(left, right, total)
        a_at += TK
        b_at += TK * N
    total += tl.load(bias + cols, mask=cols < N, other=0.0)[None, :]
    total = tl.maximum(total, 0.0)
    tl.store(c + rows[:, None] * N + cols[None, :], total, mask=(rows[:, None] < M) & (cols[None, :] < N))
