"""Records the kernel launches of an unchanged script, in the folder that REDUCE_CAPTURE names.

It is installed as sitecustomize.py, so it reaches every Python that the script's command starts.
Each launch gets a folder, which is complete before the kernel starts: a kernel that hangs never
returns, and after a fault nothing can be read from the GPU.
"""

import collections
import contextlib
import importlib.machinery
import importlib.util
import json
import os
import re
import sys
import time
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

FOLDER = Path(os.environ["REDUCE_CAPTURE"])
MOST_BYTES = int(os.environ["REDUCE_CAPTURE_BYTES"])
MOST_BYTES_IN_ALL = 8 * MOST_BYTES
MOST_OF_A_SHAPE, MOST_OF_A_BINARY = 2, 8
HANG_SECONDS = 10

# The functions from which Triton's and PyTorch's autotuners time a kernel.
TIMERS = {"_bench", "do_bench", "benchmark_gpu"}
VARIABLES = re.compile(
    r"TRITON_(?!.*(CACHE|DUMP|OVERRIDE_DIR|KERNEL_OVERRIDE|ALWAYS_COMPILE|PYTHON|HOME|REPRODUCER|KEY|TOKEN)).*"
    r"|PTXAS_OPTIONS|DISABLE_(LLVM_OPT|MMA_V\d|PTXAS_OPT|FAST_REDUCTION)|CUDA_VISIBLE_DEVICES"
)

counts = collections.Counter[object]()


class Refusal(Exception):
    """Why a launch is not recorded."""


def flatten(name: str, kind: Any, value: Any, has_descriptors: bool) -> Iterator[tuple[str, Any]]:
    """The arguments that the IR has for one argument of the Python function."""
    if isinstance(kind, tuple):
        for index, (inner, item) in enumerate(zip(kind, value, strict=True)):
            yield from flatten(f"{name}.{index}", inner, item, has_descriptors)
    elif kind.startswith("tensordesc"):
        sizes = [*value.shape, *value.strides]
        parts = [value, *sizes] if has_descriptors else [value.base, *sizes, value.padding == "nan", *sizes]
        yield from ((f"{name}.{index}", part) for index, part in enumerate(parts))
    elif kind.startswith("*") and isinstance(value, int) and value:
        raise Refusal(f"its argument {name} is a bare address")
    elif kind != "constexpr":
        yield name, value


def describe(name: str, value: Any, storages: dict[int, tuple[str, Any]]) -> dict[str, Any]:
    """An argument as launch.json has it. Views of one tensor share a storage, which keeps aliasing."""
    if hasattr(value, "block_shape"):
        layout = {"shape": list(value.shape), "strides": list(value.strides)}
        return describe(name, value.base, storages) | layout | {"padding": getattr(value, "padding", "zero")}
    if not hasattr(value, "data_ptr"):
        return {"name": name, "value": repr(float(value) if isinstance(value, float) else int(value or 0))}
    # triton.reinterpret wraps a tensor.
    tensor = value if hasattr(value, "untyped_storage") else getattr(value, "base", None)
    if tensor is None:
        raise Refusal(f"its argument {name} is no PyTorch tensor")
    storage = tensor.untyped_storage()
    file, _ = storages.setdefault(storage.data_ptr(), (re.sub(r"\W", "_", name) + ".bin", storage))
    return {"name": name, "storage": file, "offset": value.data_ptr() - storage.data_ptr()}


def options_of(kernel: Any) -> dict[str, Any]:
    """The options of the compilation, but for those that are Triton's defaults or name its files."""
    backend = sys.modules["triton"].compiler.make_backend(kernel.metadata.target)
    defaults = json.loads(json.dumps(vars(backend.parse_options({}))))
    defaults.update(num_warps=None, num_stages=None)
    # Both sides go through JSON, so that a tuple equals its default.
    chosen = json.loads(json.dumps({name: getattr(kernel.metadata, name, usual) for name, usual in defaults.items()}))
    # Warp specialisation adds its own warps to the number in the metadata.
    for warps in re.findall(r'"ttg.num-warps" = (\d+)', kernel.asm.get("ttgir", ""))[:1]:
        chosen["num_warps"] = int(warps)
    return {name: value for name, value in chosen.items() if value != defaults[name] and name != "ir_override"}


def patches() -> dict[str, str]:
    """The modules from outside Triton whose code it has been given, with the folders to import them from."""
    triton = sys.modules["triton"]
    inside = re.compile(r"triton\.(backends|compiler|_C)")
    owners: list[Any] = [module for name, module in list(sys.modules.items()) if inside.match(name)]
    owners += [member for module in owners for member in vars(module).values() if isinstance(member, type)]
    members = [getattr(member, "__func__", member) for owner in owners for member in list(vars(owner).values())]
    members.append(getattr(triton.knobs.runtime, "add_stages_inspection_hook", None))
    names = [member.__globals__.get("__name__", "") for member in members if isinstance(member, types.FunctionType)]
    names.append(type(getattr(triton.runtime.driver.active, "_obj", triton.runtime.driver.active)).__module__)
    known = {"triton", "torch", "typing_extensions", "__main__", __name__, *sys.stdlib_module_names}
    found = {}
    for name in names:
        file = getattr(sys.modules.get(name), "__file__", None)
        if file and name.partition(".")[0] not in known:
            found[name] = str(Path(file).resolve().parents[name.count(".") + file.endswith("__init__.py")])
    return found


def is_timed() -> bool:
    frame: types.FrameType | None = sys._getframe()
    while frame and frame.f_code.co_name not in TIMERS:
        frame = frame.f_back
    return frame is not None


def save(folder: Path, storages: dict[int, tuple[str, Any]]) -> None:
    from triton_launch import bytes_of

    folder.mkdir()
    for file, storage in storages.values():
        (folder / file).write_bytes(bytes_of(storage))


def record(kernel: Any, grid: tuple[int, ...], values: tuple[Any, ...]) -> Callable[[], None] | None:
    """Records a launch, unless enough like it have been. Returns what to call once it has started."""
    timed = is_timed()
    shape = (kernel.hash, timed, grid, tuple(value for value in values if isinstance(value, (int, float))))
    if counts[shape] >= (1 if timed else MOST_OF_A_SHAPE) or counts[kernel.hash] >= MOST_OF_A_BINARY or 0 in grid:
        return None
    cuda = getattr(sys.modules.get("torch"), "cuda", None)
    if cuda and cuda.is_current_stream_capturing():
        return None
    counts.update([shape, kernel.hash])
    if "ttir" not in kernel.asm or not cuda:
        raise Refusal("it has no TTIR, as a Gluon kernel has none" if cuda else "the script does not use PyTorch")
    kinds = kernel.src.signature
    if len(kinds) != len(values):
        kinds = {name: kind for name, kind in kinds.items() if kind != "constexpr"}
    storages: dict[int, tuple[str, Any]] = {}
    has_descriptors = bool(getattr(kernel.metadata, "tensordesc_meta", None))
    arguments = [
        describe(part, item, storages)
        for (name, kind), value in zip(kinds.items(), values, strict=True)
        for part, item in flatten(str(name), kind, value, has_descriptors)
    ]
    size = sum(storage.nbytes() for _, storage in storages.values())
    if size > MOST_BYTES:
        raise Refusal(f"its tensors take {-(-size >> 20)} MB, and the limit for a launch is {MOST_BYTES >> 20} MB")
    if counts["bytes"] + size > MOST_BYTES_IN_ALL:
        raise Refusal(f"the launches before it have used up the limit of {MOST_BYTES_IN_ALL >> 20} MB for a script")
    counts["bytes"] += size

    # The names sort in the order of the launches, with those of an autotuner last.
    folder = FOLDER / f"{'timed' if timed else 'launch'}-{time.monotonic_ns():020}"
    save(folder, storages)
    target = kernel.metadata.target
    script = {
        "python": sys.executable,
        "target": [target.backend, target.arch, target.warp_size],
        "variables": {name: value for name, value in sorted(os.environ.items()) if VARIABLES.fullmatch(name)},
        "patches": patches(),
        "kernel": kernel.name,
        "override": getattr(kernel.metadata, "ir_override", None) or os.environ.get("TRITON_OVERRIDE_DIR", ""),
    }
    (folder / "script.json").write_text(json.dumps(script))
    (folder / "kernel.ttir").write_text(kernel.asm["ttir"])
    launch = {"grid": [int(size) for size in grid], "options": options_of(kernel), "arguments": arguments}
    (folder / "launch.json").write_text(json.dumps(launch))
    return lambda: watch(folder, storages)


def watch(folder: Path, storages: dict[int, tuple[str, Any]]) -> None:
    """Records how a launch ends. After a fault or a hang there is nothing more to learn from the script."""
    from triton_launch import Fault, Hang, wait

    try:
        wait(HANG_SECONDS)
    except (Fault, Hang) as failure:
        (folder / type(failure).__name__.lower()).write_text(str(failure))
        os._exit(1)
    save(folder / "after", storages)


def install(compiler: types.ModuleType) -> None:
    """Wraps the launcher of each compiled kernel, and marks the time while one is being compiled."""
    plain_run, plain_compile = compiler.CompiledKernel.__dict__.get("run"), compiler.compile

    def recording(kernel: Any, launcher: Any) -> Callable[..., None]:
        def launch(*arguments: Any) -> None:
            started = None
            try:
                # After the grid come the stream, the function, two kinds of metadata and two hooks.
                started = record(kernel, arguments[:3], arguments[9:])
            except Exception as problem:
                with (FOLDER / "refused").open("a") as refused:
                    print(f"a launch of {kernel.name} was not captured: {problem}".partition("\n")[0], file=refused)
            launcher(*arguments)
            if started:
                started()

        return launch

    def compile_and_mark(*arguments: Any, **keywords: Any) -> Any:
        (FOLDER / "compiling").touch()
        kernel = plain_compile(*arguments, **keywords)
        (FOLDER / "compiling").unlink(missing_ok=True)
        return kernel

    def run(kernel: Any) -> Callable[..., None]:
        if plain_run:
            return recording(kernel, plain_run.fget(kernel))
        # Before Triton 3.5 the launcher is a plain attribute.
        return recording(kernel, kernel.__dict__["run"])

    compiler.CompiledKernel.run = property(run, lambda kernel, launcher: kernel.__dict__.update(run=launcher))
    vars(compiler)["compile"] = compile_and_mark


class Finder:
    """Calls `install` as soon as Triton's compiler has been imported."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> importlib.machinery.ModuleSpec | None:
        spec = importlib.machinery.PathFinder.find_spec(name, path) if name == "triton.compiler.compiler" else None
        if spec:
            loader: Any = spec.loader
            execute = loader.exec_module

            def execute_and_install(module: types.ModuleType) -> None:
                execute(module)
                install(module)

            loader.exec_module = execute_and_install
        return spec


def run_hidden_sitecustomize() -> None:
    others = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", others)
    if spec and spec.loader:
        with contextlib.suppress(ImportError):
            spec.loader.exec_module(importlib.util.module_from_spec(spec))


sys.meta_path.insert(0, Finder())
run_hidden_sitecustomize()
