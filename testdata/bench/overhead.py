#!/usr/bin/env python3
"""Measure the time that reduce spends outside its oracle.

    overhead.py testdata/cases/*      # from the project's root

own = wall time less the time in oracle.sh, which a wrapper takes with the shell's clock. It includes
starting each call. The allowance is 1.5 s plus 15 ms a call. cpu = the CPU time of reduce itself,
on all its threads, which says more than wall time on a busy machine.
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

START_SECONDS = 1.5
CALL_SECONDS = 0.015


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
    return json.loads(summary.splitlines()[-1])["calls"], wall, wall - sum(float(end) - float(start) for start, end in spans), cpu


def main():
    cli = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    cli.add_argument("cases", nargs="+", type=Path)
    cli.add_argument("--reduce", type=Path, default=Path("reduce"), help="the project's launcher")
    args = cli.parse_args()
    reduce = args.reduce.resolve()
    subprocess.run([reduce, "--version"], check=True, stdout=subprocess.DEVNULL)  # Builds, if need be.

    print(f"{'case':32}{'calls':>8}{'wall s':>8}{'own s':>8}{'cpu s':>8}{'allowed':>8}")
    for case in args.cases:
        calls, wall, own, cpu = measure(case.resolve(), reduce)
        allowed = START_SECONDS + CALL_SECONDS * calls
        print(f"{case.name:32}{calls:8}{wall:8.2f}{own:8.2f}{cpu:8.2f}{allowed:8.2f}{'  over' * (own > allowed)}",
              flush=True)


if __name__ == "__main__":
    main()
