"""Gated recurrence h[t] = gate[t] * h[t-1] + x[t], chunk by chunk, and a count of positive states."""
import triton
import triton.language as tl


@triton.jit
def chain(gate_a, state_a, gate_b, state_b):
    return gate_a * gate_b, state_a * gate_b + state_b


@triton.jit
def scan(x, gate, states, positives, steps, channels, TT: tl.constexpr, TC: tl.constexpr):
    chan = tl.program_id(0) * TC + tl.arange(0, TC)
    tick = tl.arange(0, TT)
    carry = tl.zeros([TC], tl.float32)
    seen = tl.zeros([TC], tl.int32)
    for first in range(0, steps, TT):
        at = (first + tick)[:, None] * channels + chan[None, :]
        live = ((first + tick)[:, None] < steps) & (chan[None, :] < channels)
        g = tl.load(gate + at, mask=live, other=1.0)
        reach, h = tl.associative_scan((g, tl.load(x + at, mask=live, other=0.0)), 0, chain)
        h += reach * carry[None, :]
        running = tl.cumsum((h > 0).to(tl.int32), 0) + seen[None, :]
        tl.store(states + at, h, mask=live)
        tl.store(positives + at, running, mask=live)
        carry = tl.sum(tl.where(tick[:, None] == TT - 1, h, 0.0), 0)
        seen = tl.max(running, 0)
