"""As much of PyTorch as capturing and replaying use, with the tensors in ordinary memory."""

import ctypes
import struct
import types
from typing import Any

uint8 = types.SimpleNamespace(itemsize=1, code="B")
int32 = types.SimpleNamespace(itemsize=4, code="i")


class Tensor:
    """It serves as its own storage."""

    def __init__(self, data: bytearray, dtype: Any) -> None:
        self.data, self.dtype = data, dtype

    def data_ptr(self) -> int:
        return ctypes.addressof(ctypes.c_char.from_buffer(self.data))

    def nbytes(self) -> int:
        return len(self.data)

    def item(self) -> Any:
        return struct.unpack(self.dtype.code, self.data)[0]

    def cpu(self) -> "Tensor":
        return self

    cuda = untyped_storage = cpu


def frombuffer(data: bytearray, dtype: Any) -> Tensor:
    return Tensor(data, dtype)


class Stream:
    """The stand-in GPU sets `state` to `faulted` or `busy`."""

    state = "idle"

    def query(self) -> bool:
        if self.state == "faulted":
            raise RuntimeError("CUDA error: an illegal memory access was encountered")
        return self.state == "idle"


stream = Stream()
cuda = types.SimpleNamespace(current_stream=lambda: stream, is_current_stream_capturing=lambda: False)
