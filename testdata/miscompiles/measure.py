"""measure.py REDUCE OUT [NAME...]: runs the cases of this folder on an sm90 GPU, all at once.

It prints a line for each, and exits with 1 if a goal is missed. OUT gets the logs and run folders.
"""

import concurrent.futures
import json
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
MOST_OPS, MOST_LAUNCHES, RERUNS = 25, 200, 20

CASES = sorted(script.parent.name for script in HERE.glob("*/test.py") if script.parent.name != "stand-in")
CORRECT = re.findall(r'^    "(\w+)": ', (HERE / "correct/launch.py").read_text(), re.MULTILINE)

# Runs a repro.py with its arguments several times. Each run is a new process, forked after the slow imports.
RERUN = """
import os, runpy, sys, torch, triton
triton.runtime.cache.triton_key()
times, sys.argv = int(sys.argv[1]), sys.argv[2:]
for _ in range(times):
    if os.fork() == 0:
        runpy.run_path(sys.argv[0], run_name="__main__")
    os.wait()
"""


def output(*command: str | Path, folder: Path) -> str:
    return subprocess.run(command, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout


def reduce(name: str, harness: str, *more: str | Path) -> str:
    folder = OUT / name
    folder.mkdir(parents=True)
    with (folder / "log").open("w") as log:
        subprocess.run([REDUCE, *more, "--triton-harness", harness], cwd=folder, stdout=log, stderr=log)
    return (folder / "log").read_text()


def count(word: str, script: Path, times: int, *arguments: str) -> int:
    """How many of so many runs of a repro.py end with this word. Four run at once."""
    command = (sys.executable, "-c", RERUN, str(-(-times // 4)), str(script), *arguments)
    with concurrent.futures.ThreadPoolExecutor() as pool:
        logs = pool.map(lambda _: output(*command, folder=script.parent), range(min(4, times)))
        return len(re.findall(f"^{word}", "".join(logs), re.MULTILINE))


def miscompile(name: str) -> tuple[bool, str]:
    start = time.monotonic()
    log = reduce(name, f"python {HERE / name / 'test.py'}")
    seconds = time.monotonic() - start
    launches = re.search(r"^Launches: (\d+)", log, re.MULTILINE)
    if not launches:
        return False, log[-1500:]
    LAUNCHES.append(int(launches[1]))
    [run] = (OUT / name).glob("*.reduce")
    steps = [json.loads(line) for line in (run / "steps.jsonl").read_text().splitlines()]
    cure = json.loads((run / "launch/findings.json").read_text()).get("cure", {}).get("condition")
    fails, cured = count("FAIL", run / "repro/repro.py", RERUNS), count("PASS", run / "repro/repro.py", 1, "--control")
    return (
        steps[-1]["ops"] <= MOST_OPS and fails == RERUNS and cured == 1,
        f"{steps[0]['ops']} to {steps[-1]['ops']} ops, {launches[1]} launches, {seconds:.0f} s; repro.py fails"
        f" {fails} of {RERUNS}, and {'passes' if cured else 'DOES NOT PASS'} if {cure}",
    )


def innocent(name: str) -> tuple[bool, str]:
    """The compiler is not at fault. With --interpret, the run ends once it has said so."""
    if name == "gpu-case":
        case = HERE.parent / name
        log = reduce(name, f"python {case / 'harness.py'} {{}}", case / "faulty.ttgir", "--interpret")
    else:
        log = reduce(name, f"python {HERE / 'correct/launch.py'} {name}", "--interpret")
    verdict = re.search("this is no miscompile.*", log)
    return bool(verdict), verdict[0] if verdict else log[:1500]


LAUNCHES: list[int] = []
REDUCE, OUT = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()


def measure(name: str) -> bool:
    met, line = miscompile(name) if name in CASES else innocent(name)
    print("ok    " if met else "MISSED", f"{name}: {line}", flush=True)
    return met


names = sys.argv[3:] or [*CASES, *CORRECT, "gpu-case"]
with concurrent.futures.ThreadPoolExecutor(len(names)) as threads:
    results = list(threads.map(measure, names))
mean = statistics.geometric_mean(LAUNCHES or [1])
print(f"The geometric mean of the launches is {mean:.0f}.")
sys.exit(not all(results) or mean > MOST_LAUNCHES)
