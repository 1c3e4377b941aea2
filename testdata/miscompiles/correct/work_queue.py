"""Histogram fed by an atomic work queue: while loops, if/else, an early return, a lock, a call."""
import triton
import triton.language as tl


@triton.jit(noinline=True)
def publish_peak(lock, peak, value):
    while tl.atomic_cas(lock, 0, 1) != 0:
        pass
    if value > tl.load(peak, volatile=True):
        tl.store(peak, value)
    tl.debug_barrier()
    tl.atomic_xchg(lock, 0)


@triton.jit
def work_queue(samples, bins, ticket, lock, peak, count, low, width, BINS: tl.constexpr, TILE: tl.constexpr):
    if tl.program_id(0) * TILE >= count:
        return
    best = float("-inf")
    first = tl.atomic_add(ticket, TILE)
    while first < count:
        idx = first + tl.arange(0, TILE)
        if first + TILE <= count:
            x = tl.load(samples + idx)
        else:
            x = tl.load(samples + idx, mask=idx < count, other=float("-inf"))
        slot = tl.clamp((x - low) / width, 0.0, BINS - 1.0).to(tl.int32)
        tl.atomic_add(bins + slot, 1, mask=idx < count, sem="relaxed")
        local = tl.max(x, 0)
        if local > best:
            best = local
        first = tl.atomic_add(ticket, TILE)
    publish_peak(lock, peak, best)
