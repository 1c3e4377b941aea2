#!/usr/bin/env python3
"""Measures how often `reduce passes` calls two independent switches a pair. Run it from the project's root.

    false_pairs.py STUDIES [LOAD]    LOAD processes keep the machine busy meanwhile (default: two a core)

The program does a fixed amount of arithmetic, and more for each switch that is left out. The costs of a, b
and c simply add up. The switches p and q save their work only together, so they are the one true pair.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = r"""
#include <stdio.h>
#include <time.h>

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

int main(int count, char **words) {
  char has[128] = {0};
  for (int i = 1; i < count; i++) has[words[i][0] & 127] = 1;
  long units = 4 + 2 * !has['a'] + 3 * !has['b'] + 4 * !has['c'] + 3 * !(has['p'] && has['q']);
  volatile unsigned long state = 1;
  double start = now();
  for (long i = 0; i < units * 250000; i++) state = state * 6364136223846793005UL + 1;
  printf("%.3f ms\n", now() - start);
}
"""


def measure(studies: int, work: Path) -> None:
    subprocess.run(["cc", "-O1", "-x", "c", "-", "-o", work / "program"], input=PROGRAM, text=True, check=True)
    command = [str(Path("reduce").resolve()), "passes", "--switches=a,b,c,p,q", "--harness=./program {switches}"]
    independent = false = spoilt = found = 0
    for _ in range(studies):
        result = json.loads(subprocess.check_output([*command, "--json", "--quiet"], cwd=work))
        pairs = {pair["variant"]: pair["interact"] for pair in result["pairs"]}
        is_found = pairs.pop("-p -q", False)
        wrong = [name for name, interacts in pairs.items() if interacts]
        print(f"noise {result['noise_ratio']:.2f}, true pair found: {is_found}, false pairs: {wrong}", flush=True)
        independent += len(pairs)
        false += len(wrong)
        spoilt += bool(wrong)
        found += is_found
    print(f"{false} of {independent} independent pairs were called a pair, in {spoilt} of {studies} studies")
    print(f"the true pair was found in {found} of {studies}; load average {os.getloadavg()[0]:.1f}")


def main() -> None:
    if len(sys.argv) not in (2, 3) or not all(word.isdigit() for word in sys.argv[1:]):
        sys.exit(__doc__)
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 2 * len(os.sched_getaffinity(0))
    load = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(count)]
    try:
        with tempfile.TemporaryDirectory() as work:
            measure(int(sys.argv[1]), Path(work))
    finally:
        for process in load:
            process.kill()


if __name__ == "__main__":
    main()
