"""Row softmax with a temperature; each program strides over several rows."""
import triton
import triton.language as tl


@triton.jit
def softmax(src, dst, rows, cols, pitch, inv_temp, WIDTH: tl.constexpr):
    lane = tl.arange(0, WIDTH)
    live = lane < cols
    for r in tl.range(tl.program_id(0), rows, tl.num_programs(0), num_stages=2):
        logits = tl.load(src + r * pitch + lane, mask=live, other=float("-inf")).to(tl.float32)
        logits *= inv_temp
        weight = tl.exp(logits - tl.max(logits, 0))
        tl.store(dst + r * pitch + lane, weight / tl.sum(weight, 0), mask=live)
