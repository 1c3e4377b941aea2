#!/usr/bin/env python3
"""Measures what docs/benchmarks.md says of long runs. Run it from the project's root.

    overnight.py kill RUNS CASE...   kill -9 at random moments, resume, compare with an unbroken run
    overnight.py jobs N CASE...      wall time of --jobs N against --jobs 1, if each call sleeps 1 s more
"""

import json
import random
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REDUCE = str(Path("reduce").resolve())
SILENT = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def command(case, folder, jobs, pause=0):
    """A reduction of the case that keeps all its files in the folder."""
    (folder / "scratch").mkdir(parents=True)
    oracle = folder / "oracle.sh"
    oracle.write_text(f'#!/bin/sh\nsleep {pause}\nexec sh {shlex.quote(str(case / "oracle.sh"))} "$1"\n')
    return [REDUCE, next(case.glob("input.*")), "--oracle", oracle, "--jobs", str(jobs),
            "-o", folder / "out", "--run-dir", folder / "run", "--scratch", folder / "scratch"]


def timed(words):
    start = time.monotonic()
    subprocess.run(words, check=True, **SILENT)
    return time.monotonic() - start


def outcome(folder):
    steps = (folder / "run/steps.jsonl").read_text().splitlines()
    return (folder / "out").read_bytes(), [json.loads(step)["result"] for step in steps]


def kill(runs, cases, work):
    chance = random.Random(1)
    seconds = {case: timed(command(case, work / case.name, 1)) for case in cases}
    good = kills = 0
    for run in range(runs):
        case, folder = cases[run % len(cases)], work / str(run)
        first = command(case, folder, chance.choice([1, 1, 3]))
        resume = [REDUCE, "resume", folder / "run"]
        killed, limit = 0, seconds[case]
        while not killed:
            # A run that ends before its moment is started afresh.
            subprocess.run(["rm", "-rf", folder / "run", folder / "out"], check=True)
            for _ in range(chance.randint(1, 2)):
                process = subprocess.Popen(resume if (folder / "run/run.json").exists() else first, **SILENT)
                try:
                    process.wait(chance.uniform(0, limit))
                    break
                except subprocess.TimeoutExpired:
                    process.kill()
                    process.wait()
                    killed += 1
            limit /= 2
        timed(resume if (folder / "run/run.json").exists() else first)
        same = outcome(folder) == outcome(work / case.name)
        verifies = subprocess.run([REDUCE, "verify", folder / "run"], **SILENT).returncode == 0
        litter = [*(folder / "scratch").iterdir(), *folder.rglob("*.partial")]
        print(f"{case.name}: {killed} kills, same: {same}, verifies: {verifies}, litter: {litter}", flush=True)
        good += same and verifies and not litter
        kills += killed
    print(f"{good} of {runs} runs came through {kills} kills unharmed")
    return good == runs


def jobs(count, cases, work):
    totals, alike = [0, 0], True
    for case in cases:
        folders = [work / case.name / str(n) for n in (1, count)]
        times = [timed(command(case, folder, n, pause=1)) for folder, n in zip(folders, (1, count))]
        same = outcome(folders[0]) == outcome(folders[1])
        print(f"{case.name:28}{times[0]:6.1f} s{times[1]:6.1f} s{times[1] / times[0]:5.0%}  same: {same}", flush=True)
        totals, alike = [a + b for a, b in zip(totals, times)], alike and same
    print(f"{'all':28}{totals[0]:6.1f} s{totals[1]:6.1f} s{totals[1] / totals[0]:5.0%}")
    return alike


if __name__ == "__main__":
    if len(sys.argv) < 4 or sys.argv[1] not in ("kill", "jobs"):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        measure = kill if sys.argv[1] == "kill" else jobs
        sys.exit(not measure(int(sys.argv[2]), [Path(case).resolve() for case in sys.argv[3:]], Path(scratch)))
