"""Prints the table. A figure that is out of range is bold, and makes the exit status 1."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.capacity.measures import SUITES


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SUITES, default=list(SUITES))
    parser.add_argument("--seed", type=int, default=1)
    options, is_in_range = parser.parse_args(), True
    print("| Measure | Ours | SUMO | Range | Source |", "| --- " * 5 + "|", sep="\n")
    with tempfile.TemporaryDirectory() as folder:
        for name in options.only:
            for row in SUITES[name]((Path(folder), options.seed)):
                print(row, flush=True)
                is_in_range &= not row.misses
    sys.exit(not is_in_range)


if __name__ == "__main__":
    main()
