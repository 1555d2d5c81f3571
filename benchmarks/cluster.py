"""Two one-core Dask workers beside a local run on the same two cores, and the client's memory against mosaic size.

python benchmarks/cluster.py MODEL WORK MOSAIC...
"""

import json
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from distributed import Client
from measuring import measure

model, work, *mosaics = map(Path, sys.argv[1:])
LOCAL = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


def start(stack: ExitStack, *arguments: object) -> None:
    command = [sys.executable, "-m", "dask", *map(str, arguments), *LOCAL]
    stack.callback(stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL)).terminate)


def predict(title: str, mosaic: Path, *options: object) -> float:
    command = sys.executable, "-m", "raftmap", "predict", model, mosaic, "-o", work / "map.tif", "--overwrite", "--json"
    run = measure(*command, *options)
    result = json.loads(run.output)
    stages = ", ".join(f"{stage} {seconds:.1f} s" for stage, seconds in result["stage_seconds"].items())
    print(f"{mosaic.name}, {title}: {run.seconds:.1f} s ({stages}), client {run.peak_mb:.0f} MB", flush=True)
    return run.seconds


with ExitStack() as processes:
    (found := work / "scheduler.json").unlink(missing_ok=True)
    start(processes, "scheduler", "--port", 0, "--scheduler-file", found)
    for _ in range(2):
        start(processes, "worker", "--scheduler-file", found, "--nthreads", 1, "--no-nanny")
    while not found.exists():
        time.sleep(0.2)
    with Client(scheduler_file=found) as client:
        client.wait_for_workers(2)
        address = client.scheduler.address
    for path in mosaics:
        print(f"{predict('local', path) / predict('cluster', path, '--scheduler', address):.0%} of the local rate")
