"""Compares the time to interpret each miscompiled kernel with the time that Triton takes to compile it.

    $TRITON_PYTHON testdata/bench/interpreting.py      # from the project's root, after a build

Both are medians in a warm process. It needs no GPU. It exits with 1 unless interpreting one program
of the grid, which is what a reduction does for a candidate, is faster and takes under 1 GB.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import triton
from triton.backends.compiler import GPUTarget

KERNELS = Path("testdata/kernels")


def compile_seconds(kernel: Path, launch: Path) -> float:
    options = json.loads(launch.read_text())["options"]
    times = []
    for _ in range(3):
        start = time.monotonic()
        triton.compile(str(kernel), target=GPUTarget("cuda", 90, 32), options=options)
        times.append(time.monotonic() - start)
    return statistics.median(times)


def interpret(kernel: Path, launch: Path) -> tuple[float, float, float]:
    """The seconds for one program and for the grid, and the most megabytes that the JVM held."""
    java = ["java", "-XX:+UseSerialGC", "-cp", "reducer/target/reduce.jar", "testdata/bench/Interpreting.java"]
    with subprocess.Popen([*java, str(kernel), str(launch)], stdout=subprocess.PIPE) as child:
        assert child.stdout is not None
        one, grid = map(float, child.stdout.read().split())
        return one, grid, os.wait4(child.pid, 0)[2].ru_maxrss / 1024


def main(folder: Path) -> bool:
    os.environ.update(TRITON_ALWAYS_COMPILE="1", TRITON_CACHE_DIR=str(folder / "cache"))
    os.environ["PATH"] += os.pathsep + str(Path(sys.executable).parent)
    kernels = sorted(KERNELS.glob("miscompiled/*.ttir"))
    subprocess.run([sys.executable, KERNELS / "make_launch.py", folder, *kernels], check=True)
    print("| Kernel | Compile | Interpret one program | Interpret the grid | Memory |\n|---|---|---|---|---|")
    holds = True
    for kernel in kernels:
        launch = folder / kernel.stem / "launch.json"
        one, grid, megabytes = interpret(kernel, launch)
        compiling = compile_seconds(kernel, launch)
        print(f"| {kernel.stem} | {compiling:.2f} s | {one:.2f} s | {grid:.2f} s | {megabytes:.0f} MB |", flush=True)
        holds &= one < compiling and megabytes < 1000
    return holds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(Path(scratch)) else 1)
