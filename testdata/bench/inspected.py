#!/usr/bin/env python3
"""Checks `reduce inspect` against counts made another way: inspected.py DUMP-FOLDER PTXAS

The counts here go by lines and indentation, as Triton's printer lays them out.
"""

import json
import math
import re
import subprocess
import sys
from pathlib import Path


def count_ir(text):
    counts, loops = {"loops": 0, "conversions": 0, "conversions_in_loop": 0, "ops": 0, "shared_bytes": 0}, []
    for line in text.splitlines():
        op = re.match(r'(\s*)(?:%[^=]*= )?"?(module|[a-z_]+\.[a-z_0-9.]+)\b', line)
        if not op:
            continue
        depth, name = len(op[1]), op[2]
        loops = [outer for outer in loops if outer < depth]
        counts["ops"] += 1
        if name in ("scf.for", "scf.while"):
            counts["loops"] += 1
            loops.append(depth)
        if name == "ttg.convert_layout":
            counts["conversions"] += 1
            counts["conversions_in_loop"] += bool(loops)
        if name == "ttg.local_alloc":
            shape, bits = re.search(r"-> !ttg.memdesc<([\dx]+)x[a-z]+(\d+)", line).groups()
            counts["shared_bytes"] += math.prod(map(int, shape.split("x"))) * int(bits) // 8
    for fact, name in [("shared_allocs", "ttg.local_alloc"), ("shared_loads", "ttg.local_load"),
                       ("async_copies", "ttg.async_copy_global_to_local"), ("tma_copies", "ttng.async_tma_copy")]:
        counts[fact] = text.count(" " + name)
    counts["dots"] = len(re.findall(r" (tt\.dot|ttng\.warp_group_dot|ttng\.tc_gen5_mma) ", text))
    return counts


def count_code(text):
    text = re.sub(r"//.*", "", text)
    return {fact: len(re.findall(name, text)) for fact, name in [
        ("mma_sync", r"\bmma\.sync"), ("wgmma", r"wgmma\.mma_async"), ("tcgen05", r"tcgen05\.mma"),
        ("cp_async", r"cp\.async\.c[ag]\."), ("tma", r"cp\.async\.bulk\.tensor")]}


def assemble(file, ptxas):
    target = re.search(r"\.target (\w+)", file.read_text())[1]
    said = subprocess.run([ptxas, "-v", "--gpu-name", target, file, "-o", "/dev/null"], capture_output=True, text=True, check=True).stderr
    return {fact: int(re.search(pattern, said)[1]) for fact, pattern in [
        ("registers", r"(\d+) registers"), ("spill_stores", r"(\d+) bytes spill stores"), ("spill_loads", r"(\d+) bytes spill loads")]}


def main(folder, ptxas):
    files = sorted(file for file in Path(folder).iterdir() if file.suffix in (".ttir", ".ttgir", ".llir", ".ptx"))
    compared = wrong = 0
    for file in files:
        text = file.read_text()
        wanted = count_ir(text) if file.suffix.startswith(".tt") else count_code(text)
        if file.suffix == ".ptx":
            wanted |= assemble(file, ptxas)
        got = json.loads(subprocess.run(["./reduce", "inspect", "--json", "--ptxas", ptxas, file], capture_output=True, check=True).stdout)["facts"]
        for fact, value in wanted.items():
            compared += 1
            if got[fact] != value:
                wrong += 1
                print(f"{file.name}: {fact} is {got[fact]}, not {value}")
    print(f"{len(files)} files, {compared} counts, {wrong} differ")
    return wrong > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
