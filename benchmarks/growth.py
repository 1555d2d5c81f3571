"""Time jobs that once grew faster than their work, at several sizes, on synthetic inputs. Needs Linux or macOS.

python benchmarks/growth.py WORK [ROW...] [--sizes 300,1000]
"""

import argparse
import subprocess
import sys
import tempfile
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from measuring import measure

HERE = Path(__file__).resolve().parent
RAFTMAP = [sys.executable, "-m", "raftmap"]
DATES = "before.tif after.tif"
ZONES = "--zones zones.geojson"
TRAIN = "train mlc labels --classes classes.txt -o model"
ON_A_STRIP = ("area before.tif", "report before.tif -o report.html", f"change {DATES} -o change.tif")


@dataclass(frozen=True)
class Row:
    """Commands to run at each size, on what synthetic_growth.py makes under the row's name."""

    unit: str
    sizes: tuple[int, ...]
    commands: tuple[str, ...]


ROWS = {
    "sea": Row(
        "rafts on one sea polygon", (300, 1000, 3000), ("assess map.tif on.geojson", "assess map.tif holes.geojson")
    ),
    "wide": Row("px wide, and 1,100 px tall", (100_000, 1_000_000), ON_A_STRIP),
    "tall": Row("px tall, and 1,100 px wide", (20_000, 200_000), ON_A_STRIP),
    "linestrip": Row("points in one linestrip", (1000, 10_000), ("prepare labels -o dataset",)),
    "zones": Row("zones, with 40 classes", (100, 961), (f"area before.tif {ZONES}", f"change {DATES} {ZONES}")),
    "apart": Row("px between two scenes", (20_000, 63_000, 200_000), (TRAIN, "predict model scenes -o map.tif")),
    "bands": Row("bands", (50, 200), (TRAIN,)),
    "classes": Row("classes", (10, 40), (TRAIN, "predict model labels/images/0.tif -o map.tif")),
}


def make_inputs(work: Path, name: str, size: int) -> Path:
    """The folder of a row's inputs. Another process makes them, as a child's peak memory starts at its parent's."""
    if not (folder := work / f"{name}-{size}").exists():
        work.mkdir(parents=True, exist_ok=True)
        draft = tempfile.mkdtemp(dir=work)
        subprocess.run([sys.executable, HERE / "synthetic_growth.py", draft, name, str(size)], check=True)
        Path(draft).rename(folder)
    return folder


def main() -> None:
    """Run the chosen rows."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", type=Path, help="a folder for inputs and outputs; inputs are kept between runs")
    parser.add_argument("rows", nargs="*", choices=ROWS, help="all by default")
    parser.add_argument("--sizes", type=lambda text: list(map(int, text.split(","))), help="in place of a row's own")
    options = parser.parse_args()
    for name in options.rows or ROWS:
        row = ROWS[name]
        for size in options.sizes or row.sizes:
            print(f"{name}: {size:,} {row.unit}", flush=True)
            with chdir(make_inputs(options.work, name, size)):
                for line in row.commands:
                    measured = measure(*RAFTMAP, *line.split(), *["--overwrite"] * (" -o " in line))
                    print(f"{measured.seconds:6.1f} s {measured.peak_mb:6.0f} MB  raftmap {line}", flush=True)


if __name__ == "__main__":
    main()
