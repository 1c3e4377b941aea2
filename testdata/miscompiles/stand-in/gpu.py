"""A Triton driver for tests with no GPU. Triton really compiles, but no kernel runs.

Memory stays as it is, which is right for a kernel that stores what is already there. If the kernel
has a `tt.store` and an `arith.xori`, and ptxas optimises, the launch goes wrong as TRITON_STAND_IN says.
"""

import ctypes
import os
import types
from collections.abc import Callable
from typing import Any

import torch
import triton
from triton.backends.compiler import GPUTarget


class Driver:
    utils = types.SimpleNamespace(
        get_device_properties=lambda device: {"max_shared_mem": 1 << 17},
        load_binary=lambda *arguments: (1, 1, 0, 0, 1024),
    )

    def get_current_device(self) -> int:
        return 0

    def get_current_stream(self, device: int) -> int:
        return 0

    def get_current_target(self) -> Any:
        return GPUTarget("cuda", 90, 32)

    def get_benchmarker(self) -> Callable[..., list[float]]:
        def bench(launch: Callable[[], None], quantiles: list[float]) -> list[float]:
            for _ in range(100):
                launch()
            return [1.0 for _ in quantiles]

        return bench

    def launcher_cls(self, source: Any, metadata: Any) -> Callable[..., None]:
        # A kernel from a file has its text. One from Python is known by its name.
        text = getattr(source, "src", None) or ("tt.store arith.xori" if source.name == "flip" else "")
        buggy = "tt.store" in text and "arith.xori" in text and "-O0" not in (metadata.ptx_options or "")

        def launch(*arguments: Any) -> None:
            symptom = os.environ.get("TRITON_STAND_IN") if buggy else None
            addresses = [value.data_ptr() if hasattr(value, "data_ptr") else value for value in arguments[9:]]
            if symptom == "wrong":
                ctypes.memset(next(value for value in addresses if value > 1 << 32), 7, 1)
            elif symptom in ("faulted", "busy"):
                torch.stream.state = symptom

        return launch


triton.runtime.driver.set_active(Driver())
