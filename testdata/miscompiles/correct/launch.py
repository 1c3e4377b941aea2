"""launch.py NAME: launches one of the correct kernels beside this file on random data."""

import importlib
import sys
from collections.abc import Callable
from typing import Any

import torch
import triton
from torch.nn.attention.flex_attention import flex_attention
from triton.tools.tensor_descriptor import TensorDescriptor


def data(*shape: int, dtype: Any = torch.float32) -> Any:
    return torch.randn(*shape, device="cuda").to(dtype)


def half(*shape: int) -> Any:
    return data(*shape, dtype=torch.float16)


def counters(*shape: int) -> Any:
    return torch.zeros(*shape, dtype=torch.int32, device="cuda")


def kernel(name: str) -> Any:
    return getattr(importlib.import_module(name), name)


def tiles(rows: int) -> Any:
    return TensorDescriptor.from_tensor(half(rows, 256), [128, 64])


def autotuned() -> None:
    configurations = [triton.Config({"TILE": 256}, num_warps=2), triton.Config({"TILE": 1024})]
    tuned = triton.autotune(configurations, key=["count"])(kernel("vector_add"))
    tuned[lambda meta: (triton.cdiv(5000, meta["TILE"]),)](data(5000), data(5000), data(5000), 5000)


def fp8_matmul() -> None:
    """Positive terms make the rounding errors of an fp8 accumulator add up."""
    a, b = (data(*shape).abs().to(torch.float8_e4m3fn) for shape in ((128, 4096), (4096, 128)))
    kernel("matmul")[(1,)](a, b, data(128), half(128, 128), 128, 128, 4096, 128, 128, 32, 8)


LAUNCHES: dict[str, Callable[[], object]] = {
    "attention": lambda: kernel("attention")[2, 2](
        *(half(2, 256, 64) for _ in range(4)), data(2, 256), 256, 0.125, 128, 64, 64, num_warps=8
    ),
    "layernorm": lambda: kernel("layernorm")[(8,)](
        *(data(8, 1200, dtype=torch.bfloat16) for _ in range(4)), data(16), 1100, 1200, 1e-5, 512
    ),
    "matmul": lambda: kernel("matmul")[(4,)](
        half(200, 320), half(320, 256), data(256), half(200, 256), 200, 256, 320, 128, 128, 32, 8
    ),
    # With 4 warps, Triton 3.6.0 specialises the warps of this kernel, and it then hangs on sm90.
    "persistent_matmul": lambda: kernel("persistent_matmul")[(4,)](
        tiles(256), tiles(256), half(256, 256), 256, 256, 256, 128, 128, 64, 132, False, num_warps=8
    ),
    "scan": lambda: kernel("scan")[(2,)](
        data(100, 48), data(100, 48).sigmoid(), data(100, 48), counters(100, 48), 100, 48, 32, 32
    ),
    "softmax": lambda: kernel("softmax")[(4,)](data(10, 1008), data(10, 1008), 10, 1000, 1008, 0.7, 1024),
    "tma_matmul": lambda: kernel("tma_matmul")[2, 2](*(half(256, 256) for _ in range(3)), 256, 256, 256, 128, 128, 64),
    "vector_add": lambda: kernel("vector_add")[(5,)](data(5000), data(5000), data(5000), 5000, 1024),
    "work_queue": lambda: kernel("work_queue")[(4,)](
        data(3000), counters(64), counters(1), counters(1), data(1), 3000, -4.0, 0.125, 64, 256
    ),
    "large_grid": lambda: kernel("vector_add")[(8192,)](*(data(1 << 23) for _ in range(3)), 1 << 23, 1024),
    "autotuned": autotuned,
    "fp8_matmul": fp8_matmul,
    "flex_attention": lambda: torch.compile(flex_attention)(*(half(1, 2, 256, 64) for _ in range(3))),
    "torch_compile": lambda: torch.compile(lambda x: (x.softmax(1) * x.tanh()).sum(1))(data(64, 300)),
}

if __name__ == "__main__":
    torch.manual_seed(0)
    triton.set_allocator(lambda size, alignment, stream: torch.empty(size, dtype=torch.int8, device="cuda"))
    LAUNCHES[sys.argv[1]]()
    torch.cuda.synchronize()
