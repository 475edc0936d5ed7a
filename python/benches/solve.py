"""Times a batch solved from Python beside the program: solve.py PROGRAM FILE..."""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROUNDS = 5
SCRIPT = """
import sys, hoopsnake
links = [line for line in open(sys.argv[1]) if line.strip()]
for verdict in hoopsnake.solve_many(links, threads=int(sys.argv[2])):
    print(verdict.status)
"""


def run(command: list[str]) -> tuple[float, str]:
    start = time.perf_counter()
    output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    return time.perf_counter() - start, output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("files", nargs="+", type=Path, help="each with a link on each line")
    args = parser.parse_args()
    print("| batch | puzzles | threads | program s | Python s | ratio |\n|---|--:|--:|--:|--:|--:|")
    for file in args.files:
        for threads in map(str, sorted({1, os.cpu_count() or 1})):
            program = [args.program, "solve", str(file), "--json", "--threads", threads]
            # Isolated, so that PYTHONUNBUFFERED and its like do not enter the time.
            python = [sys.executable, "-I", "-c", SCRIPT, str(file), threads]
            rounds = [(run(program), run(python)) for _ in range(ROUNDS)]
            (_, lines), (_, words) = rounds[0]
            pairs = list(zip(lines.splitlines(), words.split(), strict=True))
            assert all(f'"status":"{word}"' in line for line, word in pairs), "they disagree"
            own, ours = (statistics.median(pair[side][0] for pair in rounds) for side in (0, 1))
            cells = [
                file.stem,
                len(pairs),
                threads,
                f"{own:.2f}",
                f"{ours:.2f}",
                f"{ours / own:.2f}",
            ]
            print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    main()
