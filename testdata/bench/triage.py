"""Measures `reduce triage`. Run it from the project's root, after a build.

    python3 testdata/bench/triage.py pile [--jobs N]      # testdata/triage/pile, by its score; needs mlir-opt-22
    python3 testdata/bench/triage.py nights [--jobs N]    # the same in two nights
    python3 testdata/bench/triage.py many [--files N]     # 10,000 findings of a pretend compiler

Each exits with 1 if it misses its target.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

DATA = Path("testdata/triage").resolve()
REDUCE = Path("reduce").resolve()
NO_BUG = {"PASS", "INVALID"}
FIRST_NIGHT = 60
PRETEND_BUGS = 12
HEAP = "-Xmx192m"


@dataclass
class Night:
    counts: dict[str, Any]
    seconds: float
    own_seconds: float
    """The processor time of the JVM, without that of the tests."""
    megabytes: float


def triage(files: Path, run: Path, *options: str) -> Night:
    command = [str(REDUCE), "triage", str(files), "--run-lines", "--run-dir", str(run), "--json", "--quiet", *options]
    start = time.monotonic()
    megabytes = 0.0
    with tempfile.TemporaryFile() as out, subprocess.Popen(command, stdout=out) as java:
        process = Path("/proc", str(java.pid))
        # The launcher becomes the JVM. It is not reaped until its times have been read.
        while not os.waitid(os.P_PID, java.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            for line in (process / "status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    megabytes = int(line.split()[1]) / 1024
            time.sleep(0.1)
        ticks = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
        if java.wait() != 0:
            sys.exit("the triage failed")
        out.seek(0)
        counts = json.loads(out.read().splitlines()[-1])
    return Night(counts, time.monotonic() - start, sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), megabytes)


def score(truth: Path, run: Path) -> dict[str, str]:
    text = subprocess.check_output([sys.executable, DATA / "score.py", truth, run / "groups.tsv"], text=True)
    return dict(line.split("\t") for line in text.splitlines())


def pile(folder: Path, jobs: str) -> bool:
    night = triage(DATA / "pile", folder / "bugs", "--jobs", jobs)
    figures = score(DATA / "truth.tsv", folder / "bugs")
    for name, value in {**figures, "calls": night.counts["calls"], "seconds": round(night.seconds)}.items():
        print(f"{name}: {value}")
    return (
        figures["bugs missed"] == "0"
        and int(figures["surplus reports"]) <= 3
        and figures["non-bugs right"] == "9/9"
        and night.counts["calls"] <= 2000
    )


def nights(folder: Path, jobs: str) -> bool:
    truth = dict(line.split("\t")[:2] for line in (DATA / "truth.tsv").read_text().splitlines()[1:])
    names = sorted(truth)
    files = folder / "files"
    files.mkdir()
    known = set(NO_BUG)
    holds = True
    print("| Night | Files | New bugs | Reported as new | Missed | Old ones among them | Calls |\n" + "|---" * 7 + "|")
    for number, part in enumerate([names[:FIRST_NIGHT], names[FIRST_NIGHT:]], 1):
        for name in part:
            shutil.copy(DATA / "pile" / name, files)
        counts = triage(files, folder / "bugs", "--jobs", jobs).counts
        reported = [truth[Path(bug["files"][0]).name] for bug in counts["bugs"] if bug["new"]]
        new = {truth[name] for name in part} - known
        missed, old = len(new - set(reported)), sum(bug in known for bug in reported)
        print(f"| {number} | {len(part)} | {len(new)} | {len(reported)} | {missed} | {old} | {counts['calls']} |")
        holds &= missed == old == 0
        known |= new
    return holds


def write_findings(folder: Path, count: int, kilobytes: int) -> Path:
    """Writes files for the pretend compiler, of which one in ten passes. Returns their true groups."""
    chance = random.Random(1)
    (folder / "files").mkdir(parents=True)
    with open(folder / "truth.tsv", "w") as truth:
        for number in range(count):
            bug = "PASS" if number % 10 == 9 else f"bug{chance.randrange(PRETEND_BUGS)}"
            ops = [f"op{chance.randrange(50)}" for _ in range(40)]
            ops.insert(chance.randrange(40), bug)
            lines = [f"// RUN: {DATA}/pretend-opt --tidy --lower %s"]
            lines += [f'%{at} = "t.{op}"() : () -> i32' for at, op in enumerate(ops)]
            lines += [f"// {chance.randbytes(510).hex()}" for _ in range(kilobytes - 1)]
            (folder / "files" / f"{number}.mlir").write_text("\n".join(lines) + "\n")
            print(f"{number}.mlir\t{bug}", file=truth)
    return folder / "truth.tsv"


def many(folder: Path, jobs: str, count: int) -> bool:
    os.environ["REDUCE_JAVA_OPTIONS"] = HEAP
    print("| Files | Each | Groups | Calls a file | Own time a file | Peak memory |\n" + "|---" * 6 + "|")
    runs = []
    holds = True
    for kilobytes in (1, 64):
        place = folder / str(kilobytes)
        truth = write_findings(place, count, kilobytes)
        night = triage(place / "files", place / "bugs", "--jobs", jobs)
        calls, own = night.counts["calls"] / count, 1000 * night.own_seconds / count
        print(
            f"| {count:,} | {kilobytes} kB | {night.counts['groups']} | {calls:.2f} | {own:.1f} ms"
            f" | {night.megabytes:.0f} MB |",
            flush=True,
        )
        holds &= score(truth, place / "bugs")["f1"] == "1.0" and calls < 2.2 and own < 20
        runs.append(night)
        shutil.rmtree(place)
    return holds and runs[1].megabytes < 1.25 * runs[0].megabytes


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=["pile", "nights", "many"])
    parser.add_argument("--jobs", default="1")
    parser.add_argument("--files", type=int, default=10_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.part == "many":
            return many(Path(scratch), arguments.jobs, arguments.files)
        return (pile if arguments.part == "pile" else nights)(Path(scratch), arguments.jobs)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
