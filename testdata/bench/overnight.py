#!/usr/bin/env python3
"""Measures what docs/benchmarks.md says of long runs. Run it from the project's root.

overnight.py kill KILLS [CASE...]   kill -9 at random moments, resume, compare with an unbroken run.
                                    With no case, it takes three small reductions: one with --must-pass,
                                    one with a twin and one with --interpret. They need mlir-22-tools
overnight.py jobs N CASE...         wall time of --jobs N against --jobs 1, if each call sleeps 1 s more
"""

import json
import os
import random
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

REDUCE = str(Path("reduce").resolve())
EXAMPLE = Path("testdata/example").resolve()
SMALL = Path("testdata/bench/overnight").resolve()
FOLD = (
    "mlir-opt-22 --scf-for-loop-range-folding --convert-scf-to-cf --convert-to-llvm {}"
    " | mlir-runner-22 --O0 -e main --entry-point-result=i32"
)
KILLS_A_RUN = 20


@dataclass(frozen=True)
class Case:
    name: str
    words: list[str]
    # A field of result.json that the unbroken run must fill, or else the case does not test what it is for.
    shows: str = "ending"

    def command(self, folder: Path, jobs: int) -> list[str]:
        """A reduction that keeps all its files in the folder."""
        (folder / "scratch").mkdir(parents=True)
        places = [f"--output={folder}/out", f"--run-dir={folder}/run", f"--scratch={folder}/scratch"]
        return [REDUCE, f"--jobs={jobs}", *places, *self.words]


SMALL_CASES = [
    Case(
        "must-pass",
        [f"{EXAMPLE}/input.mlir", f"--oracle={EXAMPLE}/crash.sh", "--must-pass=grep -q arith.divf"],
        "passes_if",
    ),
    Case("twin", [f"{SMALL}/twin.mlir", "--", "mlir-opt-22", "--convert-memref-to-emitc"], "twin"),
    Case("interpret", [f"{SMALL}/interpret.mlir", "--interpret", "--", "sh", "-c", FOLD]),
]


def large_case(case: Path, work: Path, pause: int) -> Case:
    oracle = work / f"{case.name}.sh"
    oracle.write_text(f'#!/bin/sh\nsleep {pause}\nexec sh {shlex.quote(str(case / "oracle.sh"))} "$1"\n')
    return Case(case.name, [str(next(case.glob("input.*"))), f"--oracle={oracle}"])


def start(words: list[str]) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def timed(words: list[str]) -> float:
    began = time.monotonic()
    run = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if run.returncode != 0:
        sys.exit(f"{shlex.join(words)} ended with {run.returncode}:\n{run.stderr}")
    return time.monotonic() - began


def outcome(folder: Path) -> dict[str, object]:
    """All that a kill must not change."""
    steps = (folder / "run/steps.jsonl").read_text().splitlines()
    end = json.loads((folder / "run/result.json").read_text())
    return {
        "output": (folder / "out").read_bytes(),
        "steps": [json.loads(step)["result"] for step in steps],
        **{field: end.get(field) for field in ("ending", "passes_if", "twin", "passing_sha256")},
    }


def progress(folder: Path) -> int:
    """How many calls the run has recorded."""
    files = [folder / "run/calibration.jsonl", folder / "run/attempts.jsonl"]
    text = b"".join(file.read_bytes() for file in files if file.exists())
    return text.count(b"\n") - text.count(b'"event":')


def kill_after(words: list[str], folder: Path, calls: int, seconds: float) -> bool:
    """Kills the command so many seconds after it has recorded so many calls. Returns false if it ends first."""
    process = start(words)
    while process.poll() is None and progress(folder) < calls:
        time.sleep(0.01)
    try:
        process.wait(seconds)
    except subprocess.TimeoutExpired:
        process.kill()
    return process.wait() == -9


def litter(folder: Path) -> list[Path]:
    return [*(folder / "scratch").iterdir(), *folder.rglob("*.partial"), *folder.glob(".*.lock")]


def kill(wanted: int, cases: list[Case], work: Path) -> bool:
    chance = random.Random(int(os.environ.get("SEED", "1")))
    seconds = {case.name: timed(case.command(work / case.name, 1)) for case in cases}
    for case in cases:
        if not outcome(work / case.name)[case.shows]:
            sys.exit(f"{case.name}: the unbroken run has no {case.shows}")
    runs = good = kills = 0
    while kills < wanted:
        case, folder = cases[runs % len(cases)], work / str(runs)
        first, resume = case.command(folder, chance.choice([1, 1, 3])), [REDUCE, "resume", str(folder / "run")]
        calls, killed = progress(work / case.name), 0
        # Moments are counted in calls, so that they spread over the whole run however busy the machine is.
        # The two ends get extra weight, as the start and the reports take time but make no call.
        moments = [min(max(chance.randint(-calls // 8, calls + calls // 8), 0), calls) for _ in range(KILLS_A_RUN)]
        for moment in sorted(moments[: wanted - kills]):
            share = 0.4 if moment <= progress(folder) else 0.1 if moment == calls else 1 / calls
            words = chance.choice([first, resume]) if (folder / "run/run.json").exists() else first
            killed += kill_after(words, folder, moment, chance.uniform(0, share * seconds[case.name]))
        timed(resume if (folder / "run/run.json").exists() else first)
        expected = outcome(work / case.name)
        faults = [f"other {field}" for field, value in outcome(folder).items() if value != expected[field]]
        if start([REDUCE, "verify", "--last", str(folder / "run")]).wait() != 0:
            faults.append("does not verify")
        faults += [f"left {file}" for file in litter(folder)]
        print(f"{case.name}: {killed} kills, {', '.join(faults) or 'as if unbroken'}", flush=True)
        runs, good, kills = runs + 1, good + (not faults), kills + killed
    print(f"{good} of {runs} runs came through {kills} kills unharmed")
    return good == runs


def jobs(count: int, cases: list[Case], work: Path) -> bool:
    totals, alike = [0.0, 0.0], True
    for case in cases:
        folders = {n: work / case.name / str(n) for n in (1, count)}
        times = [timed(case.command(folder, n)) for n, folder in folders.items()]
        same = outcome(folders[1]) == outcome(folders[count])
        print(f"{case.name:28}{times[0]:6.1f} s{times[1]:6.1f} s{times[1] / times[0]:5.0%}  same: {same}", flush=True)
        totals, alike = [totals[0] + times[0], totals[1] + times[1]], alike and same
    print(f"{'all':28}{totals[0]:6.1f} s{totals[1]:6.1f} s{totals[1] / totals[0]:5.0%}")
    return alike


def main(words: list[str], work: Path) -> bool:
    match words:
        case ["kill", kills, *cases] if kills.isdigit():
            return kill(int(kills), [large_case(Path(case).resolve(), work, 0) for case in cases] or SMALL_CASES, work)
        case ["jobs", count, *cases] if count.isdigit() and int(count) > 1 and cases:
            return jobs(int(count), [large_case(Path(case).resolve(), work, 1) for case in cases], work)
    sys.exit(__doc__)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(sys.argv[1:], Path(scratch)))
