"""Compiles candidates as the user's script would, and launches them.

Each call is forked from triton_server.py and compiles in its own process, which may abort. It then
hands the kernel to the one process that holds the GPU, since getting hold of it takes longer than
most compilations. That process is replaced after a fault or a hang.
"""

import contextlib
import importlib
import json
import os
import socket
import sys
import tempfile
from pathlib import Path
from typing import Any

import triton_launch
from triton_launch import Json

RAN, REFUSED, FAULT, HANG, CANNOT_RUN = 0, 1, 70, 71, 75

HERE = Path(__file__).resolve().parent
SCRIPT: Json = json.loads((HERE / "script.json").read_text())

# The server imports this module once. The patches wait for the forks, as they may touch the GPU.
os.environ.update(SCRIPT["variables"])
with contextlib.suppress(ImportError):
    importlib.import_module("torch")
triton = importlib.import_module("triton")
getattr(sys.modules.get("triton.runtime.cache"), "triton_key", int)()
TARGET = triton.backends.compiler.GPUTarget(*SCRIPT["target"])


def answer(request: Json) -> tuple[int, str]:
    """Launches a kernel that is in Triton's cache, and writes the storages back to their files."""
    file = Path(request["launch"])
    try:
        launch = json.loads(file.read_text())
        names = dict.fromkeys(argument["storage"] for argument in launch["arguments"] if "storage" in argument)
        storages = {name: file.with_name(name).read_bytes() for name in names}
        kernel = triton_launch.compile_kernel(request["text"], launch["options"], TARGET)
        for name, data in triton_launch.run(kernel, launch, storages, request["seconds"]).items():
            file.with_name(name).write_bytes(data)
        return RAN, ""
    except triton_launch.Fault as fault:
        return FAULT, str(fault)
    except triton_launch.Hang as hang:
        return HANG, str(hang)
    except (triton.OutOfResources, KeyError, TypeError, OverflowError) as refusal:
        return REFUSED, f"Triton cannot launch it: {refusal}"
    except Exception as problem:
        return CANNOT_RUN, f"reduce: cannot run: {type(problem).__name__}: {problem}"


def hold_gpu(server: socket.socket) -> None:
    """Answers requests until the GPU can no longer be used from this process."""
    # This gets hold of the GPU while the next candidate compiles. Any error shows again in the answer.
    with contextlib.suppress(Exception):
        triton_launch.set_up(SCRIPT)
        triton_launch.wait(1)
    status = RAN
    while status in (RAN, REFUSED):
        with server.accept()[0] as client, client.makefile("rb") as lines:
            status, message = answer(json.loads(lines.readline()))
            client.sendall(json.dumps([status, message]).encode())


def serve() -> None:
    with socket.socket(socket.AF_UNIX) as server:
        server.bind("gpu-socket")
        server.listen()
        Path("gpu-ready").touch()
        while True:
            if os.fork() == 0:
                try:
                    hold_gpu(server)
                finally:
                    os._exit(0)
            os.wait()


def ask(request: Json) -> int:
    try:
        with socket.socket(socket.AF_UNIX) as server, server.makefile("rb") as reply:
            server.connect("gpu-socket")
            server.sendall(json.dumps(request).encode() + b"\n")
            status, message = json.load(reply)
    except (OSError, ValueError):
        status, message = CANNOT_RUN, "reduce: cannot run: the process that holds the GPU has gone"
    print(message, file=sys.stderr)
    return int(status)


def lower(text: str, options: Json, count: int) -> tuple[Any, list[str]]:
    """The module after the first `count` passes that make TTGIR, and the names of all those passes."""
    backend = triton.compiler.make_backend(TARGET)
    context = triton._C.libtriton.ir.context()
    with tempfile.NamedTemporaryFile("w", suffix=".ttir") as file:
        file.write(text)
        file.flush()
        module = triton.compiler.IRSource(file.name, context, backend).module
    module.context = context
    stages: Json = {}
    backend.add_stages(stages, backend.parse_options(options), triton.backends.compiler.Language.TRITON)
    left_out = options.get("without_pass")
    with triton_launch.only_passes(backend, lambda index, name: index < count and name != left_out) as names:
        return stages["ttgir"](module, {}), names


def main(candidate: str, action: str, launch: str = "", number: str = "") -> int:
    text = Path(candidate).read_text()
    # A socket's path must be short, and this folder's need not be.
    os.chdir(HERE)
    for name in ("TRITON_ALWAYS_COMPILE", "TRITON_KERNEL_OVERRIDE", "TRITON_KERNEL_DUMP"):
        os.environ.pop(name, None)
    os.environ.update(TRITON_CACHE_DIR=str(HERE / "replay-cache"), TRITON_STORE_BINARY_ONLY="1")
    if action == "serve":
        serve()
    triton_launch.set_up(SCRIPT)
    options = json.loads(Path(launch).read_text())["options"]
    if action == "passes":
        print(*lower(text, options, 1)[1], sep="\n")
    elif action == "ttgir":
        print(lower(text, options, int(number))[0].str_nodebug())
    else:
        triton_launch.compile_kernel(text, options, TARGET)
        return ask({"text": text, "launch": launch, "seconds": float(number)})
    return RAN
