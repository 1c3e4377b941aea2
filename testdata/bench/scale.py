#!/usr/bin/env python3
"""Measure time, memory and calls on large generated programs.

    scale.py                              # everything, from the project's root
    scale.py functions:100000 dense:200   # SHAPE:SIZE

Shapes, and what their size counts:
  functions   ops, in functions of 100
  long        ops, in one function
  located     ops, in one function, each with a location alias
  blocks      ops, in one function of four-op blocks that each store a value
  resource    megabytes of one dense_resource blob
  dense       megabytes of one dense<"0x..."> literal
  regions     levels of nested regions
  brackets    levels of a nested type and a nested attribute

Each program holds one math.ctlz, and the test is a grep for it. Times are CPU seconds, which for
a reduction include the test. Memory is the peak resident size. "diff" compares a file under
30 MB with a copy in which that op is another. "learn" is what `reduce learn` takes
beyond `reduce check`, with every dialect unknown. "bulk" is the first candidate that
is under a tenth of the input's size.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

DEFAULT = [f"{shape}:{ops}" for shape in ("functions", "long") for ops in (10_000, 100_000, 1_000_000)] + [
    "resource:200", "dense:200", "regions:1000", "brackets:1000"]
BINARY = ("addi", "muli", "xori", "subi", "ori")
FUNCTION_OPS = 100
MEGABYTE = 1_000_000


def function(out, name, ops, needle):
    """A chain in which each op also reads an earlier one. The op at `needle` is the needed one."""
    out.write(f"func.func @{name}(%v0: i32, %v1: i32) -> i32 {{\n")
    for i in range(2, ops):
        op = (f"math.ctlz %v{i - 1}" if i == needle
              else f"arith.{BINARY[i % len(BINARY)]} %v{i - 1}, %v{max(0, i - 2 - i * 7 % 13)}")
        out.write(f"  %v{i} = {op} : i32\n")
    out.write(f"  return %v{ops - 1} : i32\n}}\n")


def functions(out, ops):
    count = ops // FUNCTION_OPS
    for i in range(count):
        function(out, f"f{i}", FUNCTION_OPS, 61 if i == count * 5 // 8 else -1)


def long(out, ops):
    function(out, "f", ops, ops * 5 // 8)


def located(out, ops):
    out.write("func.func @f(%v0: i32) -> i32 {\n")
    for i in range(1, ops - 1):
        op = f"math.ctlz %v{i - 1}" if i == ops * 5 // 8 else f"arith.addi %v{i - 1}, %v0"
        out.write(f"  %v{i} = {op} : i32 loc(#loc{i})\n")
    out.write(f"  return %v{ops - 2} : i32\n}}\n")
    out.writelines(f'#loc{i} = loc("model.py":{i}:1)\n' for i in range(1, ops - 1))


def blocks(out, ops):
    count = ops // 4
    out.write("func.func @f(%x: i32, %m: memref<i32>) {\n  cf.br ^b0(%x : i32)\n")
    for i in range(count):
        op = f"math.ctlz %a{i}" if i == count * 5 // 8 else f"arith.addi %a{i}, %x"
        out.write(f"^b{i}(%a{i}: i32):\n  %v{i} = {op} : i32\n  memref.store %v{i}, %m[] : memref<i32>\n"
                  f"  %c{i} = arith.cmpi eq, %v{i}, %x : i32\n"
                  f"  cf.cond_br %c{i}, ^b{i + 1}(%v{i} : i32), ^b{min(i + 7, count)}(%a{i} : i32)\n")
    out.write(f"^b{count}(%last: i32):\n  return\n}}\n")


def weights(out, megabytes, inline):
    """The needed op reads the weights, so that they cannot go as dead code."""
    megabytes_of_hex = ("0123456789ABCDEF" * (MEGABYTE // 16) for _ in range(megabytes))
    tensor = f"tensor<{megabytes * MEGABYTE // 8}xi32>"
    function(out, "other", FUNCTION_OPS, -1)
    out.write(f"func.func @f() -> {tensor} {{\n  %w = arith.constant ")
    if inline:
        out.write('dense<"0x')
        out.writelines(megabytes_of_hex)
        out.write('">')
    else:
        out.write("dense_resource<weights>")
    out.write(f" : {tensor}\n  %r = math.ctlz %w : {tensor}\n  return %r : {tensor}\n}}\n")
    if not inline:
        out.write('{-#\n  dialect_resources: {\n    builtin: {\n      weights: "0x04000000')
        out.writelines(megabytes_of_hex)
        out.write('"\n    }\n  }\n#-}\n')


def regions(out, levels):
    out.write("func.func @f(%c: i1, %x: i32) {\n" + "scf.if %c {\n" * (levels - 1))
    out.write("%r = math.ctlz %x : i32\n" + "}\n" * (levels - 1) + "return\n}\n")


def brackets(out, levels):
    inner = levels - 1
    out.write(f"func.func @f(%t: {'tuple<' * inner}i32{'>' * inner}, %x: i32) -> i32\n"
              f"    attributes {{a.b = {'[' * inner}{']' * inner}}} {{\n"
              "  %r = math.ctlz %x : i32\n  return %r : i32\n}\n")


SHAPES = {"functions": functions, "long": long, "located": located, "blocks": blocks,
          "regions": regions, "brackets": brackets,
          "resource": lambda out, size: weights(out, size, False),
          "dense": lambda out, size: weights(out, size, True)}


def run(command, folder, heap, stderr=None):
    """The command's output, or None if it failed; its CPU seconds; its peak megabytes."""
    options = f"{os.environ.get('REDUCE_JAVA_OPTIONS', '')} -Xmx{heap}"
    with tempfile.TemporaryFile(dir=folder) as out:
        child = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=out, stderr=stderr,
                                 env={**os.environ, "REDUCE_JAVA_OPTIONS": options})
        _, status, usage = os.wait4(child.pid, 0)
        out.seek(0)
        return None if status else out.read(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def measure(case, args):
    """Returns the row, and whether the case checked and reduced."""
    shape, size = case.split(":")
    reduce = str(args.reduce.resolve())
    with tempfile.TemporaryDirectory(prefix="scale-") as folder:
        file = Path(folder, "input.mlir")
        with file.open("w") as out:
            SHAPES[shape](out, int(size))
        length = file.stat().st_size
        printed, opt_seconds, _ = (run([args.opt, file, "-o", os.devnull], folder, args.heap, subprocess.DEVNULL)
                                   if shutil.which(args.opt) else (None, 0, 0))
        checked, check_seconds, check_memory = run([reduce, "check", file], folder, args.heap)
        row = [case, f"{length / MEGABYTE:.1f}", "-" if printed is None else f"{opt_seconds:.1f}",
               f"{check_seconds:.1f}", check_memory]
        learn_seconds = run([reduce, "learn", "--no-bundled-facts", file], folder, args.heap)[1]
        blind_seconds = run([reduce, "check", "--no-bundled-facts", file], folder, args.heap)[1]
        row.append(f"{learn_seconds - blind_seconds:.1f}")
        changed = Path(folder, "changed.mlir")
        small = length < 30 * MEGABYTE
        if small:
            changed.write_text(file.read_text().replace("math.ctlz", "math.cttz"))
        row.append(f"{run([reduce, 'diff', file, changed], folder, args.heap)[1]:.1f}" if small else "-")
        done, seconds, memory = run(
            [reduce, file, "--json", "--quiet", "--run-dir", "run", "--interesting", "exit-zero",
             "--", "grep", "-qF", "math.ctlz"], folder, args.heap)
        if checked is None or done is None:
            return row + ["failed"], False
        summary = json.loads(done.splitlines()[-1])
        attempts = map(json.loads, Path(folder, "run/attempts.jsonl").read_text().splitlines())
        candidates = [attempt for attempt in attempts if attempt["tag"] != "observe"]
        bulk = next((i for i, each in enumerate(candidates, 1) if each["kept"] and each["bytes"] < length / 10), "-")
        return row + [f"{seconds:.1f}", memory, summary["calls"], bulk, summary["ops"]], True


def show(case, *cells):
    print(f"{case:20}" + "".join(f"{cell:>10}" for cell in cells), flush=True)


def main():
    cli = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    cli.add_argument("cases", nargs="*", default=DEFAULT, metavar="SHAPE:SIZE")
    cli.add_argument("--reduce", type=Path, default=Path("reduce"), help="the project's launcher")
    cli.add_argument("--opt", default="mlir-opt-22", help="the tool to compare `reduce check` with")
    cli.add_argument("--heap", default="4g", help="the Java heap's limit")
    args = cli.parse_args()
    for case in args.cases:
        shape, _, size = case.partition(":")
        if shape not in SHAPES or not size.isdigit():
            cli.error(f"'{case}' is not SHAPE:SIZE with a shape from {', '.join(SHAPES)}")

    show("case", "MB", "opt s", "check s", "check MB", "learn s", "diff s", "reduce s",
         "reduce MB", "calls", "bulk", "ops left")
    worked = []
    for case in args.cases:
        row, ok = measure(case, args)
        show(*row)
        worked.append(ok)
    sys.exit(0 if all(worked) else 1)


if __name__ == "__main__":
    main()
