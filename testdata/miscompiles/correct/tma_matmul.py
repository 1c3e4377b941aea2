"""C = A @ B.T through tensor descriptors made on the device."""
import triton
import triton.language as tl


@triton.jit
def tma_matmul(a, b, c, M, N, K, TM: tl.constexpr, TN: tl.constexpr, TK: tl.constexpr):
    a_tiles = tl.make_tensor_descriptor(a, [M, K], [K, 1], [TM, TK])
    b_tiles = tl.make_tensor_descriptor(b, [N, K], [K, 1], [TN, TK])
    c_tiles = tl.make_tensor_descriptor(c, [M, N], [N, 1], [TM, TN])
    row = tl.program_id(0) * TM
    col = tl.program_id(1) * TN
    total = tl.zeros([TM, TN], tl.float32)
    for k in range(0, K, TK):
        total = tl.dot(a_tiles.load([row, k]), b_tiles.load([col, k]).T, total)
    c_tiles.store([row, col], total.to(tl.float16))
