#!/usr/bin/env python3
"""Measure time, memory and calls on large generated programs.

    scale.py                              # everything, from the project's root
    scale.py functions:100000 dense:200   # SHAPE:SIZE

Shapes, and what their size counts:
  functions   ops, in functions of 100
  long        ops, in one function
  alike       ops, in one function, where the needed one differs from many others only in a string
  located     ops, in one function, each with a location alias
  blocks      ops, in one function of four-op blocks that each store a value
  resource    megabytes of one dense_resource blob
  dense       megabytes of one dense<"0x..."> literal
  decimal     megabytes of one dense<[1.25, ...]> literal
  regions     levels of nested regions
  brackets    levels of a nested type and a nested attribute
  operands    operands of one op, each an argument of its function
  results     arguments and results of one call, all of them buffers
  carried     values that one loop carries
  passed      arguments of one block
  successors  blocks that one switch leads to
  cases       regions of one switch
  attributes  attributes of one op, and arguments with an attribute each
  calls       calls of one function
  symbols     functions that one op names
  aliases     type aliases, each the type of an operand of one op

Each program names one math.ctlz, and the test is a grep for it. Times are CPU seconds, which for
a reduction include the test. "ratio" is the reduction's time over the opt tool's. Memory is the peak
resident size. "diff" compares a file under 30 MB with a copy in which that op is another. "learn"
is what `reduce learn` takes beyond `reduce check`, with every dialect unknown. "bulk" is the first
candidate that is under a tenth of the input's size.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

DEFAULT = [f"{shape}:{ops}" for shape in ("functions", "long", "alike")
           for ops in (10_000, 100_000, 1_000_000)] + [
    "resource:200", "dense:200", "decimal:200", "regions:1000", "brackets:1000"]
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


def alike(out, ops):
    out.write("func.func @f(%v0: i32, %v1: i32) -> i32 {\n")
    for i in range(2, ops):
        name = "math.ctlz" if i == ops * 5 // 8 else "other"
        note = f'{{a.b = "{name}"}} ' if i % 10 == 0 or name != "other" else ""
        out.write(f"  %v{i} = arith.addi %v{i - 1}, %v{max(0, i - 2 - i * 7 % 13)} {note}: i32\n")
    out.write(f"  return %v{ops - 1} : i32\n}}\n")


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


def decimal(out, megabytes):
    row = "[" + ", ".join(["1.250000e+00"] * 1000) + "]"
    rows = megabytes * MEGABYTE // len(row)
    tensor = f"tensor<{rows}x1000xf32>"
    out.write(f"func.func @f(%x: i32) -> (i32, {tensor}) {{\n  %w = arith.constant dense<[{row}")
    out.writelines(", " + row for _ in range(rows - 1))
    out.write(f"]> : {tensor}\n  %r = math.ctlz %x : i32\n  return %r, %w : i32, {tensor}\n}}\n")


def regions(out, levels):
    out.write("func.func @f(%c: i1, %x: i32) {\n" + "scf.if %c {\n" * (levels - 1))
    out.write("%r = math.ctlz %x : i32\n" + "}\n" * (levels - 1) + "return\n}\n")


def brackets(out, levels):
    inner = levels - 1
    out.write(f"func.func @f(%t: {'tuple<' * inner}i32{'>' * inner}, %x: i32) -> i32\n"
              f"    attributes {{a.b = {'[' * inner}{']' * inner}}} {{\n"
              "  %r = math.ctlz %x : i32\n  return %r : i32\n}\n")


def listed(count, pattern):
    """The pattern with each number below the count in place of its N, between commas."""
    return ", ".join(pattern.replace("N", str(i)) for i in range(count))


def operands(out, count):
    out.write(f"func.func @f({listed(count, '%aN: i32')}) -> i32 {{\n"
              f"  %r = \"math.ctlz\"({listed(count, '%aN')}) : ({listed(count, 'i32')}) -> i32\n"
              "  return %r : i32\n}\n")


def results(out, count):
    types = listed(count, "memref<i32>")
    out.write(f"func.func private @math.ctlz({types}) -> ({types})\n"
              f"func.func @f({listed(count, '%aN: memref<i32>')}) -> ({types}) {{\n"
              f"  %r:{count} = call @math.ctlz({listed(count, '%aN')}) : ({types}) -> ({types})\n"
              f"  return {listed(count, '%r#N')} : {types}\n}}\n")


def carried(out, count):
    types = listed(count, "i32")
    out.write(f"func.func @f(%n: index, {listed(count, '%aN: i32')}) -> ({types}) {{\n"
              f"  %r:{count} = scf.for %i = %n to %n step %n iter_args({listed(count, '%xN = %aN')}) -> ({types}) {{\n"
              f"    %y = math.ctlz %x{count - 1} : i32\n    scf.yield %y, {listed(count - 1, '%xN')} : {types}\n  }}\n"
              f"  return {listed(count, '%r#N')} : {types}\n}}\n")


def passed(out, count):
    types = listed(count, "i32")
    out.write(f"func.func @f({listed(count, '%aN: i32')}) {{\n  cf.br ^loop({listed(count, '%aN')} : {types})\n"
              f"^loop({listed(count, '%xN: i32')}):\n  %y = math.ctlz %x{count - 1} : i32\n"
              f"  cf.br ^loop(%y, {listed(count - 1, '%xN')} : {types})\n}}\n")


def successors(out, count):
    out.write("func.func @f(%x: i32) -> i32 {\n"
              f"  cf.switch %x : i32, [default: ^b0(%x : i32), {listed(count, 'N: ^bN(%x : i32)')}]\n")
    for i in range(count):
        op = f"math.ctlz %a{i}" if i == count * 5 // 8 else f"arith.addi %a{i}, %x"
        out.write(f"^b{i}(%a{i}: i32):\n  %v{i} = {op} : i32\n  cf.br ^exit(%v{i} : i32)\n")
    out.write("^exit(%r: i32):\n  return %r : i32\n}\n")


def cases(out, count):
    out.write("func.func @f(%i: index, %x: i32) -> i32 {\n  %r = scf.index_switch %i -> i32\n")
    for i in range(count):
        op = "math.ctlz %x" if i == count * 5 // 8 else "arith.addi %x, %x"
        out.write(f"  case {i} {{\n    %v = {op} : i32\n    scf.yield %v : i32\n  }}\n")
    out.write("  default {\n    scf.yield %x : i32\n  }\n  return %r : i32\n}\n")


def attributes(out, count):
    out.write(f"func.func @f({listed(count, '%aN: i32 {a.b = N}')}) -> i32 {{\n"
              f"  %r = math.ctlz %a0 {{{listed(count, 'a.bN = N')}}} : i32\n  return %r : i32\n}}\n")


def calls(out, count):
    out.write("func.func private @g(%x: i32) -> i32 {\n  %r = math.ctlz %x : i32\n  return %r : i32\n}\n"
              "func.func @f(%v0: i32) -> i32 {\n")
    out.writelines(f"  %v{i + 1} = call @g(%v{i}) : (i32) -> i32\n" for i in range(count))
    out.write(f"  return %v{count} : i32\n}}\n")


def symbols(out, count):
    out.writelines(f"func.func private @g{i}(i32) -> i32\n" for i in range(count))
    out.write("func.func @f(%x: i32) -> i32 {\n"
              f"  %r = math.ctlz %x {{a.b = [{listed(count, '@gN')}]}} : i32\n  return %r : i32\n}}\n")


def aliases(out, count):
    out.writelines(f"!t{i} = vector<{i + 1}xi32>\n" for i in range(count))
    out.write(f"func.func @f({listed(count, '%aN: !tN')}) -> ({listed(count, '!tN')}) {{\n"
              f"  %r = math.ctlz %a0 : !t0\n  return {listed(count, '%aN').replace('%a0', '%r')} : {listed(count, '!tN')}\n}}\n")


WIDE = {shape.__name__: shape
        for shape in (operands, results, carried, passed, successors, cases, attributes, calls, symbols, aliases)}
SHAPES = {**WIDE, "decimal": decimal, "functions": functions, "long": long, "alike": alike,
          "located": located, "blocks": blocks, "regions": regions, "brackets": brackets,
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
        ratio = "-" if printed is None else f"{seconds / opt_seconds:.1f}"
        return row + [f"{seconds:.1f}", ratio, memory, summary["calls"], bulk, summary["ops"]], True


def show(case, *cells):
    print(f"{case:20}" + "".join(f"{cell:>10}" for cell in cells), flush=True)


def main():
    cli = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    wide = [f"{shape}:{width}" for shape in WIDE for width in (1_000, 10_000)]
    cli.add_argument("cases", nargs="*", default=DEFAULT + wide, metavar="SHAPE:SIZE")
    cli.add_argument("--reduce", type=Path, default=Path("reduce"), help="the project's launcher")
    cli.add_argument("--opt", default="mlir-opt-22", help="the tool to compare `reduce check` with")
    cli.add_argument("--heap", default="4g", help="the Java heap's limit")
    args = cli.parse_args()
    for case in args.cases:
        shape, _, size = case.partition(":")
        if shape not in SHAPES or not size.isdigit():
            cli.error(f"'{case}' is not SHAPE:SIZE with a shape from {', '.join(SHAPES)}")

    show("case", "MB", "opt s", "check s", "check MB", "learn s", "diff s", "reduce s", "ratio",
         "reduce MB", "calls", "bulk", "ops left")
    worked = []
    for case in args.cases:
        row, ok = measure(case, args)
        show(*row)
        worked.append(ok)
    sys.exit(0 if all(worked) else 1)


if __name__ == "__main__":
    main()
