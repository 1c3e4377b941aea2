#!/usr/bin/env python3
"""Run reducers on benchmark cases and judge them from outside.

    measure.py --reducer plain testdata/cases/crash-*      # from the project's root
    measure.py --reducer opt --reducer cvise --json out.json CASE...

A case is a folder with input.*, oracle.sh (exit 0 = same failure), case.json and
smallest.*, a model-written reference answer. Every reducer gets one job and the same
counting wrapper around oracle.sh. Runs of the --opt tool count as calls too. A result
is only believed if oracle.sh accepts it; otherwise its status is WRONG.

Reducers:
  plain         ./reduce with the oracle alone
  opt           ./reduce with the case's tool as --opt
  auto          ./reduce with a script that only runs the failing command, so it must
                pin the failure itself (for crash, diag and hang cases)
  no-facts      plain, with every dialect unknown
  must-pass     plain, with the case's cure.sh as --must-pass
  interpret     ./reduce with the case's command, and its own interpreter as the reference
  cvise, mlir-reduce
  NAME=COMMAND  anything else, with {oracle}, {file} (reduced in place) and {out}

Columns: size = tokens left / tokens in smallest.*, and bytes likewise; near = the call
that first got within 3 times that size; calls = all calls until the reducer stopped;
cause = whether the case's cure.sh, which cures the input, also cures the result. A result
that has lost the cause counts for nothing, however small. Only must-pass is shown cure.sh.
invalid = the share of the candidates that the tool rejected as malformed, by our own run
folder. Only auto and interpret show us the tool's errors; the last row pools all candidates.
A capped or crashed reducer is scored on its best candidate, and its status says so.
"""

import argparse
import json
import math
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TOKEN = re.compile(r'//[^\n]*|"(?:\\.|[^"\\\n])*"|[%^#!@]?[\w$.]+|\S')
GENERIC_OP = re.compile(r'^\s*(?:%[^"\n]*= )?"[\w$.]+"\(', re.M)
OURS = "{reduce} --oracle {oracle} --interesting exit-zero --jobs 1 --output {out} --run-dir run"
REDUCERS = {
    "plain": OURS + " --no-opt {file}",
    "opt": OURS + " --opt {opt} {file}",
    "auto": "{reduce} --oracle {command} {timeout} --jobs 1 --output {out} --run-dir run {file}",
    "no-facts": OURS + " --no-opt --no-bundled-facts {file}",
    "must-pass": OURS + " --no-opt --must-pass '{cure} {{}}' {file}",
    "interpret": "{reduce} --oracle {command} --interpret --jobs 1 --output {out} --run-dir run {file}",
    "cvise": "cvise --not-c --n 1 --tidy --skip-key-off {bare_oracle} {name}",
    "mlir-reduce": "{bench}/mlir-reduce-rounds {mlir_reduce} {inverted} {file}",
}
NEAR = 3
COLUMNS = ("case", "reducer", "input_tokens", "tokens", "ops", "size", "bytes", "near", "calls", "seconds", "cause",
           "invalid", "status")


def tokens(path):
    text = Path(path).read_text(errors="replace")
    return sum(not token.startswith("//") for token in TOKEN.findall(text))


def count_ops(tool, path):
    """Ops as the real tool sees them, less the top module; None if it rejects the file."""
    if not shutil.which(tool):
        return None
    done = subprocess.run([tool, "--mlir-print-op-generic", str(path)], capture_output=True)
    if done.returncode:
        return None
    return len(GENERIC_OP.findall(done.stdout.decode(errors="replace"))) - 1


def script(path, body):
    path.write_text("#!/bin/sh\n" + body + "\n")
    path.chmod(0o755)
    return shlex.quote(str(path))


def write_wrappers(work, case, name, about):
    """Each call adds a line to `calls`; an accepted file is kept as seen/<call number>."""
    (work / "seen").mkdir()
    (work / "calls").touch()
    count = f"echo >>{work}/calls"
    tool = about["tool"]
    command = about.get("command", "false").replace("{}", '"$1"').replace("{case}", shlex.quote(str(case)))
    oracle = script(
        work / "oracle.sh",
        f'{count}\n{shlex.quote(str(case / "oracle.sh"))} "$1" >/dev/null 2>&1 || exit 1\n'
        f'cp "$1" {work}/seen/$(wc -l <{work}/calls)',
    )
    return {
        "oracle": oracle,
        "bare_oracle": script(work / "bare.sh", f'exec {oracle} "$PWD"/{name}'),
        "inverted": script(work / "inverted.sh", f'! {oracle} "$1"'),
        "command": script(work / "crash.sh", f"{count}\n{command}"),
        "cure": script(work / "cure.sh", f'{count}\nexec {shlex.quote(str(case / "cure.sh"))} "$1"'),
        "opt": script(work / "opt.sh", f'{count}\nexec {tool} "$@"') if shutil.which(tool) else tool,
    }


def run_bounded(command, cwd, calls, limits):
    """Returns 'done', 'capped' or 'exit N'."""
    with open(cwd.parent / "log", "wb") as log:
        child = subprocess.Popen(command, shell=True, cwd=cwd, stdin=subprocess.DEVNULL,
                                 stdout=log, stderr=log, start_new_session=True,
                                 env={**os.environ, "TMPDIR": str(cwd.parent)})
    deadline = time.monotonic() + limits.seconds
    while child.poll() is None:
        if calls.stat().st_size >= limits.calls or time.monotonic() > deadline:
            for sig in (signal.SIGTERM, signal.SIGKILL):
                try:
                    os.killpg(child.pid, sig)
                except ProcessLookupError:
                    break
                time.sleep(0.3)
            child.wait()
            return "capped"
        time.sleep(0.02)
    return "done" if child.returncode == 0 else f"exit {child.returncode}"


def cause(case, result):
    """'kept' or 'LOST'; None if the case has no cure."""
    if not (case / "cure.sh").exists():
        return None
    cured = subprocess.run([case / "cure.sh", result], capture_output=True, cwd=result.parent).returncode == 0
    return "kept" if cured else "LOST"


def verdicts(run):
    """The verdicts on the candidates of a run folder, without the closing probes."""
    file = run / "attempts.jsonl"
    lines = file.read_text().split("\n")[:-1] if file.exists() else []
    return [attempt["verdict"] for attempt in map(json.loads, lines) if attempt.get("tag", "observe") != "observe"]


def invalid_share(answers):
    return f"{answers.count('INVALID') / len(answers):.1%}" if answers else None


def measure(case, label, template, limits):
    source = min(case.glob("input.*"), key=lambda path: len(path.name))  # not a result left beside it
    smallest = next(case.glob("smallest.*"))
    reference = tokens(smallest)
    about = json.loads((case / "case.json").read_text())
    tool = about["tool"]
    with tempfile.TemporaryDirectory(prefix="measure-", ignore_cleanup_errors=True) as folder:
        work = Path(folder)
        cwd = work / "cwd"
        cwd.mkdir()
        file = Path(shutil.copyfile(source, cwd / source.name))
        out = cwd / ("out" + source.suffix)
        command = template.format(
            file=file, name=source.name, out=out, reduce=shlex.quote(str(limits.reduce.resolve())),
            bench=shlex.quote(str(Path(__file__).resolve().parent)), mlir_reduce=tool.replace("-opt", "-reduce"),
            timeout="--timeout 2s" if about["kind"] == "hang" else "", **write_wrappers(work, case, source.name, about))
        started = time.monotonic()
        status = run_bounded(command, cwd, work / "calls", limits)
        seconds = time.monotonic() - started

        curve = [(0, tokens(source))]
        best = source
        for seen in sorted((work / "seen").iterdir(), key=lambda p: int(p.name)):
            size = tokens(seen)
            if 0 < size < curve[-1][1]:
                curve.append((int(seen.name), size))
                best = seen
        if out.exists() and out.stat().st_size:
            best = out
        elif status == "done":
            best = file
        result = Path(shutil.copyfile(best, work / source.name))
        if subprocess.run([case / "oracle.sh", result], capture_output=True, cwd=work).returncode:
            status, result = "WRONG", source
        if status.startswith("exit"):
            sys.stderr.write((work / "log").read_text(errors="replace")[-600:])
        if limits.keep:
            limits.keep.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(result, limits.keep / f"{case.name}.{label}{source.suffix}")
        answers = verdicts(cwd / "run") if "{command}" in template else []
        return {"case": case.name, "reducer": label, "status": status, "seconds": round(seconds, 1),
                "calls": (work / "calls").stat().st_size, "input_tokens": curve[0][1],
                "tokens": tokens(result), "size": round(tokens(result) / reference, 2),
                "bytes": round(result.stat().st_size / smallest.stat().st_size, 2),
                "near": next((call for call, size in curve if size <= NEAR * reference), None),
                "ops": count_ops(tool, result), "cause": cause(case, result), "curve": curve,
                "invalid": invalid_share(answers), "verdicts": answers}


def geomean(values):
    values = list(values)
    return math.exp(sum(math.log(max(v, 1e-9)) for v in values) / len(values))


def show(case, reducer, *cells):
    *figures, status = ("-" if cell is None else cell for cell in cells)
    print(f"{case:32}{reducer:12}" + "".join(f"{figure:>10}" for figure in figures) + f"  {status}", flush=True)


def main():
    cli = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    cli.add_argument("cases", nargs="+", type=Path)
    cli.add_argument("--reducer", action="append", required=True)
    cli.add_argument("--reduce", type=Path, default=Path("reduce"), help="the project's launcher")
    cli.add_argument("--calls", type=int, default=2000, help="stop a reducer after this many calls")
    cli.add_argument("--seconds", type=float, default=600, help="or after this long")
    cli.add_argument("--keep", type=Path, help="folder for the reduced files")
    cli.add_argument("--json", type=Path, help="append one JSON line per run")
    args = cli.parse_args()

    show("case", "reducer", "tokens in", "out", "ops", "size", "bytes", "near", "calls", "s", "cause", "invalid",
         "status")
    for reducer in args.reducer:
        label, _, template = reducer.partition("=")
        rows = []
        for case in args.cases:
            row = measure(case.resolve(), label, template or REDUCERS[label], args)
            rows.append(row)
            show(*(row[key] for key in COLUMNS))
            if args.json:
                with args.json.open("a") as out:
                    out.write(json.dumps(row) + "\n")
        near = [row["near"] for row in rows if row["near"] is not None]
        size, calls, seconds = (geomean(row[key] for row in rows) for key in ("size", "calls", "seconds"))
        causes = [row["cause"] for row in rows if row["cause"]]
        show("geometric mean", label, "", "", "", f"{size:.2f}", "", round(geomean(near)) if near else None,
             round(calls), f"{seconds:.1f}", f"{causes.count('kept')}/{len(causes)}",
             invalid_share([verdict for row in rows for verdict in row["verdicts"]]), f"{len(near)} of {len(rows)} near")


if __name__ == "__main__":
    main()
