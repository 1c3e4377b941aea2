"""Prints a program on which XLA:CPU 0.10.2 aborts, or compiles the file that is given."""

import sys

import jax
import jax.numpy as jnp


def join(x: jax.Array) -> jax.Array:
    narrow = (x * 2 + 1).astype(jnp.int2)
    return jnp.concatenate([narrow, narrow], axis=1)


if len(sys.argv) == 1:
    print(jax.jit(join).lower(jnp.ones((2, 64))).as_text(debug_info=True))
else:
    device = jax.devices("cpu")[0]
    with open(sys.argv[1], encoding="utf-8") as program:
        device.client.compile_and_load(program.read(), [device])
