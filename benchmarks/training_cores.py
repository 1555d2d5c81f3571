"""How many steps a second the default recipe takes on one core and on two. Linux only.

    python benchmarks/training_cores.py DATA WORK [--minutes 1] [--rounds 2]

Runs alternate, so that a machine whose speed drifts treats both alike.
"""

import argparse
import json
import os
import sys
from pathlib import Path

from measuring import measure

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
for name in ("data", "work"):
    parser.add_argument(name, type=Path)
parser.add_argument("--minutes", type=float, default=1)
parser.add_argument("--rounds", type=int, default=2)
arguments = parser.parse_args()
cores, steps = sorted(os.sched_getaffinity(0)), {1: 0, 2: 0}
for count in [1, 2] * arguments.rounds:
    os.sched_setaffinity(0, cores[:count])
    command = sys.executable, "-m", "raftmap", "train", "deeplab", arguments.data, "-o", arguments.work / "model"
    result = json.loads(measure(*command, "--minutes", arguments.minutes, "--overwrite", "--json").output)
    steps[count] += result["steps"]
    print(f"{count} core(s): {result['steps']} steps in {result['fitting_seconds']} s", flush=True)
print(f"Two cores are {steps[2] / steps[1]:.2f} times as fast as one.")
