#!/usr/bin/env python3
"""usage: make_launch.py FOLDER KERNEL.ttir...

Writes FOLDER/KERNEL/launch.json and its storages, from the first line of each kernel:

    // launch: grid=2,4 x=100*0.5 tiles=64x32*1 count=100 num_warps=8

`100*0.5` is 100 normal random numbers times 0.5, and `64x32*1` is a tensor descriptor of that shape.
A name that is no argument of the kernel is a compile option.
"""

import json
import math
import random
import re
import struct
import sys
from pathlib import Path
from typing import Any


def encode(kind: str, numbers: list[float]) -> bytes:
    if kind == "bf16":
        return b"".join(struct.pack("<f", number)[2:] for number in numbers)
    if kind == "i32":
        return struct.pack(f"<{len(numbers)}i", *map(round, numbers))
    return struct.pack(f"<{len(numbers)}{'e' if kind == 'f16' else 'f'}", *numbers)


def write_launch(kernel: Path, folder: Path) -> Path:
    text = kernel.read_text()
    settings = dict(re.findall(r"(\w+)=(\S+)", text.partition("\n")[0]))
    grid = [int(size) for size in settings.pop("grid").split(",")]
    signature = re.findall(r"tt\.func public.*", text)[0]
    generator = random.Random(0)
    folder.mkdir(parents=True, exist_ok=True)
    arguments: list[dict[str, Any]] = []
    for name, kind in re.findall(r"%(\w+): \S*?((?:bf|f|i)\d+)", signature):
        sizes, star, scale = settings.pop(name).partition("*")
        if not star:
            arguments.append({"name": name, "value": sizes})
            continue
        shape = [int(size) for size in sizes.split("x")]
        numbers = [generator.gauss(0, float(scale)) for _ in range(math.prod(shape))]
        (folder / f"{name}.bin").write_bytes(encode(kind, numbers))
        arguments.append({"name": name, "storage": f"{name}.bin", "offset": 0})
        if len(shape) == 2:
            arguments[-1].update(shape=shape, strides=[shape[1], 1], padding="zero")
    options = {name: int(value) for name, value in settings.items()}
    launch = folder / "launch.json"
    launch.write_text(json.dumps({"grid": (grid + [1, 1])[:3], "options": options, "arguments": arguments}))
    return launch


if __name__ == "__main__":
    for path in map(Path, sys.argv[2:]):
        write_launch(path, Path(sys.argv[1], path.stem))
