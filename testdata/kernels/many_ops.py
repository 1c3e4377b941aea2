"""Correct kernels that use the ops which the larger examples do not. On a GPU, it launches them all."""

import triton
import triton.language as tl
from triton.language.extra import libdevice


@triton.jit
def tile(rows: tl.constexpr, columns: tl.constexpr):
    return tl.arange(0, rows)[:, None] * columns + tl.arange(0, columns)[None, :]


@triton.jit
def dots(x, n, out, whole):
    at = tile(64, 64)
    a, b = tl.load(x + at), tl.load(x + 4096 + at)
    tl.store(out + at, tl.dot(a, b, input_precision="tf32"))
    tl.store(out + 4096 + at, tl.dot(a, b, input_precision="tf32x3"))
    tl.store(out + 8192 + at, tl.dot(a, b, input_precision="ieee"))
    tl.store(out + 12288 + at, tl.dot(a.to(tl.float8e4nv), b.to(tl.float8e4nv)))
    tl.store(out + 16384 + at, tl.dot(a.to(tl.float8e5), b.to(tl.float8e5)))
    tl.store(out + 20480 + at, tl.dot(a.to(tl.float16), b.to(tl.float16), out_dtype=tl.float16))
    tl.store(out + 24576 + at, tl.dot(a, b, input_precision="bf16x3"))
    batch = tl.dot(a.reshape(4, 32, 32).to(tl.bfloat16), b.reshape(4, 32, 32).to(tl.bfloat16))
    tl.store(out + 28672 + at, batch.reshape(64, 64))
    small = (tl.load(n + at) - 50).to(tl.int8)
    tl.store(whole + at, tl.dot(small, small, out_dtype=tl.int32))


@triton.jit
def scaled(x, n, out, whole):
    a = tl.load(x + tile(64, 64)).to(tl.float8e4nv)
    b = (tl.load(n + tile(32, 64)) * 2).to(tl.uint8)
    scale = (124 + tl.load(n + tile(64, 2)) % 6).to(tl.uint8)
    tl.store(out + tile(64, 64), tl.dot_scaled(a, scale, "e4m3", b, scale + 1, "e2m1"))
    tl.store(out + 4096 + tile(64, 64), tl.dot_scaled(a.to(tl.bfloat16), None, "bf16", b, scale, "e2m1"))


@triton.jit
def conversions(x, n, out, whole):
    at = tl.arange(0, 1024)
    a, i = tl.load(x + at), tl.load(n + at)
    tl.store(out + at, (a * 256).to(tl.float8e4nv).to(tl.float32))
    tl.store(out + 1024 + at, (a * 32768).to(tl.float8e5).to(tl.float32))
    tl.store(out + 2048 + at, a.to(tl.float16, fp_downcast_rounding="rtz").to(tl.float32))
    tl.store(out + 3072 + at, tl.clamp(a, -0.5, 0.5, propagate_nan=tl.PropagateNan.ALL))
    tl.store(out + 4096 + at, tl.div_rn(tl.sqrt_rn(tl.abs(a)), a))
    tl.store(out + 5120 + at, (tl.exp(a.to(tl.float64)) / 3).to(tl.float32))
    tl.store(out + 6144 + at, tl.rand(7, at) + tl.randn(8, at))
    tl.store(out + 7168 + at, tl.exp(a * 8 - 90))
    tl.store(whole + at, tl.umulhi(a.to(tl.uint32, bitcast=True), i.to(tl.uint32) << 20))
    tl.store(whole + 1024 + at, tl.load((n.to(tl.int64) + 4 * at).to(tl.pointer_type(tl.int32))))
    tl.store(whole.to(tl.pointer_type(tl.int8)) + 8192 + at, i)


@triton.jit
def functions(x, n, out, whole):
    at = tl.arange(0, 1024)
    a = tl.load(x + at)
    tl.store(out + at, libdevice.tanh(a))
    tl.store(out + 1024 + at, libdevice.pow(tl.abs(a), a))
    tl.store(out + 2048 + at, libdevice.erf(a) + libdevice.log1p(a * a))
    tl.store(out + 3072 + at, libdevice.fast_expf(a))
    tl.store(out + 4096 + at, libdevice.fast_dividef(a, a + 9))
    tl.store(out + 5120 + at, tl.sin(a * 10))
    tl.store(out + 6144 + at, libdevice.fast_sinf(a))
    tl.store(out + 7168 + at, libdevice.fast_logf(1 + a / 64))
    tl.store(out + 8192 + at, libdevice.fmod(a, 0.25) + libdevice.rint(a))
    tl.store(whole + at, libdevice.llrint(a * 8).to(tl.int32) + libdevice.isnan(a))
    tl.store(whole + 1024 + at, libdevice.popc(at) + libdevice.clz(at) + libdevice.float2int_rd(a))


@triton.jit
def shapes(x, n, out, whole):
    at = tile(16, 32)
    a, i = tl.load(x + at), tl.load(n + at)
    left, right = a.reshape(16, 16, 2).split()
    tl.store(out + at, tl.join(right, left).permute(2, 0, 1).reshape(16, 32))
    tl.store(out + 512 + at, tl.gather(a, i % 32, 1))
    tl.store(out + 1024 + at, tl.sort(a, 1))
    tl.store(out + 1536 + at, tl.flip(a, 1))
    flat = tl.load(n + tl.arange(0, 128))
    tl.store(whole + tl.arange(0, 128), tl.histogram(tl.cat(flat, flat + 1, can_reorder=True), 128))
    tl.store(whole + 128 + tl.arange(0, 128), tl.histogram(flat, 128, mask=flat % 2 == 0))


@triton.jit
def larger(a, b):
    if a > b:
        return a
    else:
        return b


@triton.jit
def folds(x, n, out, whole):
    at = tile(16, 64)
    a, i = tl.load(x + at), tl.load(n + at)
    tl.store(out + at, tl.cumsum(a, 1, reverse=True))
    tl.store(out + 1024 + at, tl.cumprod(a, 0))
    tl.store(out + 2048, tl.sum(a))
    tl.store(out + 2064 + tl.arange(0, 16), tl.sum(a.to(tl.float16), 1))
    tl.store(out + 3072 + at, tl.map_elementwise(larger, a, -a))
    tl.store(whole + tl.arange(0, 16), tl.argmax(i, 1))
    tl.store(whole + 64 + tl.arange(0, 64), tl.argmin(a, 0) + tl.xor_sum(i, 0))


@triton.jit
def blocks(x, n, out, whole):
    source = tl.make_block_ptr(x, (40, 24), (24, 1), (0, 0), (32, 32), (1, 0))
    a = tl.load(tl.advance(source, (16, 0)), boundary_check=(0, 1), padding_option="zero")
    tl.store(tl.make_block_ptr(out, (30, 30), (1, 32), (0, 0), (32, 32), (0, 1)), a, boundary_check=(0, 1))


@triton.jit
def descriptors(x, n, out, whole):
    source = tl.make_tensor_descriptor(x, [40, 24], [24, 1], [32, 32], padding_option="nan")
    a = source.load([16 * tl.program_id(0), 0])
    tl.make_tensor_descriptor(out, [30, 28], [32, 1], [32, 32]).atomic_add([0, 0], tl.where(a == a, a, 1.0))


@triton.jit
def atomics(x, n, out, whole):
    at = tl.program_id(0) * 256 + tl.arange(0, 256)
    a, i = tl.load(x + at), tl.load(n + at)
    tl.atomic_add(out + i, a)
    tl.atomic_max(out + 128 + i, a)
    tl.atomic_or(whole + i, 1 << (at % 31))
    tl.atomic_max(whole + 128 + i, at, mask=a > 0)


@triton.jit
def last_one_sums(x, n, out, whole):
    at = tl.arange(0, 128)
    tl.store(out + tl.program_id(0) * 128 + at, tl.load(x + tl.program_id(0) * 128 + at))
    tl.debug_barrier()
    if tl.atomic_add(whole, 1) == 3:
        tl.store(out + 512 + at, tl.sum(tl.load(out + tile(4, 128), volatile=True), 0))


@triton.jit
def in_place(x, n, out, whole):
    at = tl.max_contiguous(tl.multiple_of(tl.program_id(0) * 256 + tl.arange(0, 256), 256), 256)
    tl.assume(tl.program_id(0) >= 0)
    live = at < 1000
    i = tl.load(n + at, mask=live)
    tl.store(x + at, tl.load(x + at) * 2, mask=live & (i > 10))


# Each kernel, with the size of its grid.
KERNELS = [(kernel, 1) for kernel in (dots, scaled, conversions, functions, shapes, folds, blocks)]
KERNELS += [(descriptors, 2), (atomics, 4), (last_one_sums, 4), (in_place, 4)]

if __name__ == "__main__":
    import torch

    torch.manual_seed(0)
    triton.set_allocator(lambda size, alignment, stream: torch.empty(size, dtype=torch.int8, device="cuda"))
    for kernel, programs in KERNELS:
        x, n = torch.randn(8192), torch.randint(100, (4096,), dtype=torch.int32)
        out, whole = torch.zeros(32768), torch.zeros(4096, dtype=torch.int32)
        kernel[(programs,)](x.cuda(), n.cuda(), out.cuda(), whole.cuda())
    torch.cuda.synchronize()
