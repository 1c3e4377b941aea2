# Compiles a kernel from its IR and launches it. Every repro.py holds a copy of this code.

import base64
import contextlib
import ctypes
import importlib
import json
import math
import os
import sys
import tempfile
import time
import types
import zlib
from collections.abc import Callable, Iterator
from typing import Any

Json = dict[str, Any]

TORCH_TYPES = {
    "f8E4M3FN": "float8_e4m3fn",
    "f8E4M3FNUZ": "float8_e4m3fnuz",
    "f8E5M2": "float8_e5m2",
    "f8E5M2FNUZ": "float8_e5m2fnuz",
    "i1": "int8",
}


class Fault(Exception):
    """The GPU reported an error while the kernel ran. This process can launch nothing more."""


class Hang(Exception):
    """The kernel is still running. Only ending this process stops it."""


def set_up(script: Json) -> None:
    """Gives Triton the variables and the patches that the original script gave it."""
    os.environ.update(script["variables"])
    for name, folder in script["patches"].items():
        sys.path.append(folder)
        importlib.import_module(name)


@contextlib.contextmanager
def only_passes(backend: Any, keep: Callable[[int, str], bool]) -> Iterator[list[str]]:
    """Filters the passes that make TTGIR, by their index and name. Yields the names of them all."""
    seen: list[str] = []

    class Filter:
        """Stands in for a module of Triton's binding, where each pass has a function add_NAME."""

        def __init__(self, module: Any) -> None:
            self.module = module

        def __getattr__(self, name: str) -> Any:
            member = getattr(self.module, name)
            if isinstance(member, types.ModuleType):
                return Filter(member)
            if not name.startswith("add_") or sys._getframe(1).f_code.co_name != "make_ttgir":
                return member
            seen.append(name.removeprefix("add_"))
            return member if keep(len(seen) - 1, seen[-1]) else lambda *arguments: None

    names = vars(sys.modules[type(backend).__module__])
    real: Json = {name: names[name] for name in ("passes", "nvidia", "amd") if name in names}
    names.update({name: Filter(module) for name, module in real.items()})
    try:
        yield seen
    finally:
        names.update(real)


def compile_kernel(text: str, options: Json, target: Any) -> Any:
    """Besides Triton's own options, `without_pass` names a pass to leave out."""
    import triton

    # JSON has made lists of the tuples, and Triton hashes its options.
    options = {name: tuple(value) if isinstance(value, list) else value for name, value in options.items()}
    left_out = options.pop("without_pass", None)
    with tempfile.NamedTemporaryFile("w", suffix=".ttir") as file:
        # Triton's cache goes by the text, and does not know which passes ran.
        file.write(f"{text}\n// without {left_out}\n")
        file.flush()
        with only_passes(triton.compiler.make_backend(target), lambda index, name: name != left_out):
            return triton.compile(file.name, target=target, options=options)


def bytes_of(storage: Any) -> bytes:
    copy = storage.cpu()
    return ctypes.string_at(copy.data_ptr(), copy.nbytes())


def wait(seconds: float) -> None:
    import torch

    deadline = time.monotonic() + seconds
    try:
        while not torch.cuda.current_stream().query():
            if time.monotonic() > deadline:
                raise Hang(f"the kernel did not end within {seconds:g} seconds")
            time.sleep(0.001)
    except RuntimeError as error:
        raise Fault(str(error).partition("\n")[0]) from error


def bind(kernel: Any, arguments: list[Json], buffers: dict[str, Any]) -> list[Any]:
    """The values to pass. Triton's launcher misreads some types of an IR file, so this respells them."""
    signature, values = kernel.src.signature, list[Any]()
    descriptors = iter(getattr(kernel.metadata, "tensordesc_meta", None) or ())
    for index, argument in enumerate(arguments):
        kind = signature[index]
        if "shape" in argument:
            from triton.backends.nvidia.driver import make_tensordesc_arg

            base = buffers[argument["storage"]][argument["offset"] :]
            values.append(make_tensordesc_arg(types.SimpleNamespace(base=base, **argument), next(descriptors))[0])
            signature[index] = "nvTmaDesc"
        elif kind.startswith(("*", "i")):
            start = buffers[argument["storage"]].data_ptr() if "storage" in argument else int(argument["value"])
            values.append((start + argument.get("offset", 0)) % (1 << 64))
            # The driver reads only the bytes that the kernel declares. With one type for all, Triton
            # builds few launchers, each of which takes longer than a compilation.
            signature[index] = "u64"
        else:
            values.append(float(argument["value"]))
            signature[index] = {"f16": "fp16", "f64": "fp64"}.get(kind, kind)
    if "nvTmaDesc" in signature.values():
        kernel.metadata = kernel.metadata._replace(tensordesc_meta=None)
    return values


def run(kernel: Any, launch: Json, storages: dict[str, bytes], seconds: float) -> dict[str, bytes]:
    """Launches a kernel that has just been compiled, and returns what it leaves in the storages."""
    import torch
    import triton

    triton.set_allocator(lambda size, alignment, stream: torch.empty(size, dtype=torch.uint8, device="cuda"))
    buffers = {
        name: torch.frombuffer(bytearray(data or b"\0"), dtype=torch.uint8).cuda() for name, data in storages.items()
    }
    values = bind(kernel, launch["arguments"], buffers)
    kernel[tuple(launch["grid"])](*values)
    wait(seconds)
    return {name: bytes_of(buffers[name].untyped_storage())[: len(data)] for name, data in storages.items()}


def differences(expected: list[list[Any]], before: dict[str, bytes], after: dict[str, bytes]) -> Iterator[str]:
    """Each row of `expected` is a storage, a byte offset, an MLIR type, a value and the error allowed."""
    import torch

    untouched = {name: bytearray(data) for name, data in after.items()}
    for name, offset, kind, number, error in expected:
        dtype = getattr(torch, TORCH_TYPES.get(kind) or kind.replace("f", "float").replace("i", "int"))
        size, value, allowed = dtype.itemsize, (int if kind[0] == "i" else float)(number), float(error)
        untouched[name][offset : offset + size] = before[name][offset : offset + size]
        actual = torch.frombuffer(bytearray(after[name][offset : offset + size]), dtype=dtype).item()
        if math.isfinite(allowed) and not (str(actual) == str(value) or abs(actual - value) <= allowed):
            yield f"{name}, element {offset // size}: expected {value} (within {allowed:.2g}), actual {actual}"
    for name, data in before.items():
        for offset, (old, new) in enumerate(zip(data, untouched[name], strict=True)):
            if old != new:
                yield f"{name}, byte {offset}, which nothing stores to: expected {old}, actual {new}"


def reproduce(text: str, launch: Json, script: Json, control: Json, packed: str) -> None:
    """The main program of a repro.py. The input and the expected values are packed as JSON."""
    # A binary from the cache may have been made without the patches, or by another ptxas.
    os.environ["TRITON_ALWAYS_COMPILE"] = "1"
    set_up(script)
    import triton

    data = json.loads(zlib.decompress(base64.b64decode(packed)))
    storages = {name: base64.b64decode(content) for name, content in data["storages"].items()}
    options = launch["options"] | (control if "--control" in sys.argv else {})
    kernel = compile_kernel(text, options, triton.runtime.driver.active.get_current_target())
    try:
        wrong = list(differences(data["expected"], storages, run(kernel, launch, storages, 10)))
    except (Fault, Hang) as failure:
        print(f"FAIL: expected the kernel to finish, actual: {failure}", flush=True)
        os._exit(1)
    print(*wrong[:10], f"FAIL: {len(wrong)} wrong" if wrong else "PASS", sep="\n")
    sys.exit(1 if wrong else 0)
