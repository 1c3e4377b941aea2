"""Causal attention forward pass with an online softmax. Layout: [head, token, DIM]."""
import triton
import triton.language as tl


@triton.jit
def absorb_keys(out, top, mass, query, k, v, q_pos, begin, end, tokens, scale,
                TK: tl.constexpr, DIM: tl.constexpr, DIAGONAL: tl.constexpr):
    feat = tl.arange(0, DIM)
    for first in range(begin, end, TK):
        k_pos = first + tl.arange(0, TK)
        at = k_pos[:, None] * DIM + feat[None, :]
        keys = tl.load(k + at, mask=k_pos[:, None] < tokens, other=0.0)
        score = tl.dot(query, tl.trans(keys)) * scale
        if DIAGONAL:
            score = tl.where(k_pos[None, :] <= q_pos[:, None], score, float("-inf"))
        new_top = tl.maximum(top, tl.max(score, 1))
        fade = tl.exp2(top - new_top)
        weight = tl.exp2(score - new_top[:, None])
        values = tl.load(v + at, mask=k_pos[:, None] < tokens, other=0.0)
        out = tl.dot(weight.to(values.dtype), values, out * fade[:, None])
        mass = mass * fade + tl.sum(weight, 1)
        top = new_top
    return out, top, mass


@triton.jit
def attention(q, k, v, dst, lse, tokens, scale, TQ: tl.constexpr, TK: tl.constexpr, DIM: tl.constexpr):
    first = tl.program_id(0) * TQ
    head = tl.program_id(1).to(tl.int64) * tokens
    q_pos = first + tl.arange(0, TQ)
    at = head * DIM + q_pos[:, None] * DIM + tl.arange(0, DIM)[None, :]
    live = q_pos < tokens
    query = tl.load(q + at, mask=live[:, None], other=0.0)
    k += head * DIM
    v += head * DIM
    scale *= 1.4426950408889634
    out = tl.zeros([TQ, DIM], tl.float32)
    top = tl.full([TQ], float("-inf"), tl.float32)
    mass = tl.zeros([TQ], tl.float32)
    out, top, mass = absorb_keys(out, top, mass, query, k, v, q_pos, 0, first, tokens, scale, TK, DIM, False)
    out, top, mass = absorb_keys(out, top, mass, query, k, v, q_pos, first, first + TQ, tokens, scale, TK, DIM, True)
    tl.store(lse + head + q_pos, top + tl.log2(mass), mask=live)
    tl.store(dst + at, out / mass[:, None], mask=live[:, None])
