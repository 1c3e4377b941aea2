#!/usr/bin/env python3
"""Measure the time that reduce spends outside its oracle.

    overhead.py testdata/cases/crash-* testdata/cases/diag-*      # from the project's root

"calls s" is the time in oracle.sh, which a wrapper takes with the shell's clock. "own s" is the rest
of the wall time, and includes starting each call. "ratio" is the second over the first, and the aim
is at most a third. "cpu s" is the CPU time of reduce itself, on all its threads.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

AIM = 1 / 3


def own_cpu(pid):
    """Waits for the process to end, and reads its time without its children's before reaping it."""
    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(case, reduce):
    source = min(case.glob("input.*"), key=lambda path: len(path.name))
    with tempfile.TemporaryDirectory(prefix="overhead-") as folder:
        times = Path(folder, "times")
        oracle = Path(folder, "oracle.sh")
        oracle.write_text(f'#!/bin/bash\nstart=$EPOCHREALTIME\n{shlex.quote(str(case / "oracle.sh"))} "$1"\n'
                          f'status=$?\necho $start $EPOCHREALTIME >>{shlex.quote(str(times))}\nexit $status\n')
        oracle.chmod(0o755)
        started = time.monotonic()
        child = subprocess.Popen(
            [reduce, source, "--oracle", oracle, "--interesting", "exit-zero", "--no-opt", "--quiet", "--json",
             "--output", "out" + source.suffix, "--run-dir", "run"],
            cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        summary = child.stdout.read()
        cpu = own_cpu(child.pid)
        wall = time.monotonic() - started
        if child.wait():
            sys.exit(f"{case}: reduce ended with status {child.returncode}")
        spans = [line.replace(",", ".").split() for line in times.read_text().splitlines()]
    in_calls = sum(float(end) - float(start) for start, end in spans)
    return json.loads(summary.splitlines()[-1])["calls"], in_calls, wall - in_calls, cpu


def show(name, calls, in_calls, own, cpu):
    ratio = own / in_calls
    print(f"{name:32}{calls:8}{in_calls:8.2f}{own:8.2f}{cpu:8.2f}{ratio:8.2f}{'  over' * (ratio > AIM)}", flush=True)


def main():
    cli = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    cli.add_argument("cases", nargs="+", type=Path)
    cli.add_argument("--reduce", type=Path, default=Path("reduce"), help="the project's launcher")
    args = cli.parse_args()
    reduce = args.reduce.resolve()
    subprocess.run([reduce, "--version"], check=True, stdout=subprocess.DEVNULL)  # Builds, if need be.

    print(f"{'case':32}{'calls':>8}{'calls s':>8}{'own s':>8}{'cpu s':>8}{'ratio':>8}")
    rows = []
    for case in args.cases:
        rows.append(measure(case.resolve(), reduce))
        show(case.name, *rows[-1])
    show("all", *map(sum, zip(*rows, strict=True)))


if __name__ == "__main__":
    main()
