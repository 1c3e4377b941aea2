#!/usr/bin/env python3
"""Measures `reduce explain` on the cases in testdata/explain: explain.py [CASE]...

Each case's smallest.mlir is reduced and then explained. Three things are counted from outside:

calls       How often the explanation started the tool. A wrapper on PATH counts them.
untrue      Variants whose verdict differs from that of a new run. There, a variant is invalid if
            the tool rejects it with no passes. Otherwise it passes if the command exits with 0,
            fails if the case's status and patterns match, and else has another failure.
conditions  Those of the case's model-labelled conditions that were found. A condition lists
            witnesses, each an outcome and a pattern. It is found if, for every witness, some
            variant with a true verdict has that outcome and a text that matches. Runs of white
            space in the text count as one blank.

The exit status is 1 if a target is missed.
"""

import json
import os
import re
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT / "testdata" / "explain"
MOST_CALLS = 40
LEAST_CONDITIONS = 32
OUTCOMES = {"survives": "fails", "disappears": "passes", "changes": "other", "invalid": "invalid"}


@dataclass
class Score:
    calls: int
    variants: int
    untrue: list[str]
    found: int
    missed: list[str]


def run_tool(command: list[str], file: str) -> tuple[int, str]:
    done = subprocess.run(
        [*command, file, "-o", os.devnull],
        capture_output=True,
        timeout=60,
        check=False,
        env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"},
    )
    status = done.returncode if done.returncode >= 0 else 128 - done.returncode
    return status, done.stderr.decode(errors="replace")


def outcome_of(case: dict[str, Any], file: str) -> str:
    status, output = run_tool(case["command"], file)
    if status == 0:
        return "passes"
    if run_tool(case["command"][:1], file)[0] != 0:
        return "invalid"
    matches = all(re.search(pattern, output, re.MULTILINE) for pattern in case["match"])
    return "fails" if status == case["status"] and matches else "other"


def reduce(work: Path, *arguments: str) -> str:
    path = f"{work / 'bin'}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        [str(ROOT / "reduce"), *arguments],
        cwd=work,
        env={**os.environ, "PATH": path},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout


def prepare(name: str, case: dict[str, Any], work: Path) -> None:
    """Reduces the case, with a wrapper in place of its tool that adds a line to `calls`."""
    tool = shutil.which(case["command"][0])
    if tool is None:
        sys.exit(f"{name} needs {case['command'][0]}")
    wrapper = work / "bin" / case["command"][0]
    wrapper.parent.mkdir(parents=True)
    log = shlex.quote(str(work / "calls"))
    wrapper.write_text(f'#!/bin/sh\necho >>{log}\nexec {shlex.quote(tool)} "$@"\n')
    wrapper.chmod(0o755)
    shutil.copyfile(CASES / name / "smallest.mlir", work / "in.mlir")
    reduce(work, "in.mlir", "--quiet", "--run-dir", "run", "--", *case["command"])


def score(case: dict[str, Any], work: Path) -> Score:
    (work / "calls").write_text("")
    last_line = reduce(work, "explain", "run", "--json", "--quiet").splitlines()[-1]
    variants = json.loads(last_line)["variants"]
    untrue, shown = [], []
    for variant in variants:
        outcome = outcome_of(case, variant["file"])
        if outcome == OUTCOMES.get(variant["verdict"]):
            shown.append((outcome, " ".join(Path(variant["file"]).read_text().split())))
        else:
            untrue.append(f"{variant['change']}: {variant['verdict']}, but a new run says {outcome}")
    missed = [
        condition["claim"]
        for condition in case["conditions"]
        if not all(
            any(outcome == wanted and re.search(pattern, text) for outcome, text in shown)
            for wanted, pattern in condition["witnesses"]
        )
    ]
    calls = len((work / "calls").read_text().splitlines())
    return Score(calls, len(variants), untrue, len(case["conditions"]) - len(missed), missed)


def show(name: str, result: Score) -> None:
    conditions = f"{result.found} of {result.found + len(result.missed)}"
    print(f"{name:26}{result.calls:6}{result.variants:10}{len(result.untrue):8}{conditions:>12}")
    for line in result.untrue:
        print(f"  untrue: {line}")
    for claim in result.missed:
        print(f"  missed: {claim}")
    sys.stdout.flush()


def main(names: list[str]) -> int:
    every = sorted(path.parent.name for path in CASES.glob("*/case.json"))
    if not set(names) <= set(every):
        sys.exit(f"{__doc__}\nThe cases: {' '.join(every)}")
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    print(f"{'case':26}{'calls':>6}{'variants':>10}{'untrue':>8}{'conditions':>12}")
    results = []
    for name in names or every:
        case = json.loads((CASES / name / "case.json").read_text())
        with tempfile.TemporaryDirectory() as folder:
            prepare(name, case, Path(folder))
            results.append(score(case, Path(folder)))
        show(name, results[-1])
    found = sum(result.found for result in results)
    total = found + sum(len(result.missed) for result in results)
    untrue = sum(len(result.untrue) for result in results)
    calls = max(result.calls for result in results)
    print(f"{found} of {total} conditions, {untrue} untrue verdicts, at most {calls} calls a case")
    return int(untrue > 0 or calls > MOST_CALLS or (not names and found < LEAST_CONDITIONS))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
