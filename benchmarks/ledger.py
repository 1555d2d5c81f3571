"""The ledger over dates: its counts and its speed.

python benchmarks/ledger.py speed WORK [--size 50000] [--dates 5,10]
python benchmarks/ledger.py counts DATES MODEL [--min-area 200]

DATES holds bay-2015.tif, bay-2019.tif and truth.json, with each date's shift and the new, removed and kept rafts.
With `true` as MODEL, the true maps are moved by those shifts and compared.
"""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path

from measuring import measure

RAFTMAP = [sys.executable, "-c", "from raftmap.cli.main import main; main()"]


def make_dates(work: Path, size: int, count: int) -> None:
    """Two bays, between which a tenth of the rafts come or go. Each date has its own shift.

    The second bay is also drawn off its place, so that it has to be read again to be aligned.
    """
    import numpy as np
    import rasterio
    from affine import Affine
    from synthetic_maps import bay_grid, draw, make_map, make_zones, raft_corners

    from raftmap.classes import ClassTable
    from raftmap.geo.maps.cog import MapOutput

    bays = [make_map(work / "before.tif", size), work / "moved.tif"]
    if not bays[1].exists():
        with MapOutput(bays[1]) as output:
            strips = draw(size, raft_corners(size, later=True) + np.array([9, -7]))
            output.write(bay_grid(size), ClassTable.from_names(["background", "raft"]), strips)
    make_zones(work / "zones.geojson", size, max(size * size // 2_500_000, 4))
    for index, shift in enumerate(np.random.default_rng(0).uniform(-9, 9, (count, 2))):
        if not (path := work / f"{2010 + index}.tif").exists():
            with rasterio.open(shutil.copy(bays[index % 4 > 0], path), "r+", IGNORE_COG_LAYOUT_BREAK="YES") as raster:
                raster.transform = Affine.translation(*shift) @ raster.transform


def speed(work: Path, size: int, counts: list[int]) -> None:
    """Time `series` as a whole process, with zones."""
    subprocess.run([sys.executable, __file__, "make", work, f"--size={size}", f"--dates={max(counts)}"], check=True)
    for count in counts:
        maps = [work / f"{2010 + index}.tif" for index in range(count)]
        options = ["--zones", work / "zones.geojson", "-o", work / "ledger.gpkg", "--overwrite", "--json"]
        measured = measure(*RAFTMAP, "series", *maps, *options)
        print(f"{count:3} dates {measured.seconds:6.1f} s {measured.peak_mb:5.0f} MB", end=" ")
        print(json.loads(measured.output)["ledger"], flush=True)


def counts(dates: Path, model: Path, min_area_m2: float) -> None:
    """Map two dates with known change, and compare."""
    import rasterio

    import raftmap

    maps = [dates / f"{model.name}-{year}.tif" for year in (2015, 2019)]
    for path in filter(lambda path: not path.exists(), maps):
        image = dates / f"bay-{path.stem[-4:]}.tif"
        if model.name != "true":
            raftmap.predict(model, image, path)
            continue
        shutil.copyfile(dates / f"truth-{path.stem[-4:]}.tif", path)
        with rasterio.open(image) as placed, rasterio.open(path, "r+") as moved:
            moved.transform = placed.transform
    truth = json.loads((dates / "truth.json").read_text(encoding="utf-8"))
    change, known = (
        raftmap.measure_change(*maps, min_area_m2=min_area_m2),
        truth["2015 to 2019, rafts clear of the cloud"],
    )
    for axis, found in vars(change.shift_m).items():
        print(f"shift {axis}: {found - truth['2019'][f'{axis}_m'] + truth['2015'][f'{axis}_m']:+.2f} m off")
    raft = change.classes["raft"]
    for status, own in known.items():
        print(
            f"{status}: {raft.objects()[status]} for {own['rafts']}, {raft.objects()[status] / own['rafts'] - 1:+.1%}"
        )
    net = known["new"]["hectares"] - known["removed"]["hectares"]
    for name, found in (("net", raft.net_hectares), ("new - removed", raft.new_hectares - raft.removed_hectares)):
        print(f"{name}: {(found - net) / truth['2017']['hectares']:+.1%} of the bay's raft area off")


def main() -> None:
    """Run one job."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=["speed", "make", "counts"])
    parser.add_argument("work", type=Path)
    parser.add_argument("model", type=Path, nargs="?")
    parser.add_argument("--size", type=int, default=50_000)
    parser.add_argument("--dates", default="5,10")
    parser.add_argument("--min-area", type=float, default=0)
    options = parser.parse_args()
    dates = list(map(int, options.dates.split(",")))
    if options.job == "make":
        make_dates(options.work, options.size, max(dates))
    elif options.job == "speed":
        speed(options.work, options.size, dates)
    else:
        counts(options.work, options.model, options.min_area)


if __name__ == "__main__":
    main()
