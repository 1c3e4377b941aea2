"""Layer norm over rows of any length, with a three-operand (Welford) reduction."""
import triton
import triton.language as tl


@triton.jit
def merge_moments(n_a, mean_a, m2_a, n_b, mean_b, m2_b):
    n = n_a + n_b
    share = tl.where(n == 0.0, 0.0, n_b / n)
    gap = mean_b - mean_a
    return n, mean_a + gap * share, m2_a + m2_b + gap * gap * n_a * share


@triton.jit
def layernorm(src, dst, gain, shift, stats, cols, pitch, eps, TILE: tl.constexpr):
    row = tl.program_id(0)
    src += row.to(tl.int64) * pitch
    dst += row.to(tl.int64) * pitch
    n = tl.zeros([TILE], tl.float32)
    mean = tl.zeros([TILE], tl.float32)
    m2 = tl.zeros([TILE], tl.float32)
    for first in range(0, cols, TILE):
        c = first + tl.arange(0, TILE)
        x = tl.load(src + c, mask=c < cols, other=0.0).to(tl.float32)
        n, mean, m2 = merge_moments(n, mean, m2, (c < cols).to(tl.float32), x, 0.0)
    seen, mu, spread = tl.reduce((n, mean, m2), 0, merge_moments)
    scale = tl.rsqrt(spread / seen + eps)
    tl.store(stats + 2 * row, mu)
    tl.store(stats + 2 * row + 1, scale)
    for first in range(0, cols, TILE):
        c = first + tl.arange(0, TILE)
        live = c < cols
        x = tl.load(src + c, mask=live, other=0.0, eviction_policy="evict_first").to(tl.float32)
        y = (x - mu) * scale * tl.load(gain + c, mask=live) + tl.load(shift + c, mask=live)
        tl.store(dst + c, y, mask=live)
