"""How often the 95% intervals by zone and for net change hold the truth, over simulated samples.

python benchmarks/zone_intervals.py WORK [--maps BEFORE AFTER --truths BEFORE AFTER --zones FILE]

Without files, the bay is synthetic. True maps must agree with the maps pixel for pixel. The strata, allocation and
estimator are those of `sample` and `assess`.
"""

import argparse
from pathlib import Path

import numpy as np
import rasterio
from synthetic_maps import bay_grid, draw, make_zones, raft_corners

import raftmap
from raftmap.analysis.accuracy.estimates import StratifiedSample
from raftmap.analysis.accuracy.sampling import Strata, allocate, default_buffer_m, default_count
from raftmap.analysis.zones import Zones
from raftmap.classes import ClassTable
from raftmap.geo.maps.classmap import Batch, ClassMap
from raftmap.geo.maps.cog import MapOutput
from raftmap.geo.spans import Spans

SIZE = 4096
SAMPLES = 3000


def make_date(path: Path, later: bool, missed: float) -> np.ndarray:
    """Write a map whose rafts are up to 1 m out of place, and more often missed in the east, and give the truth."""
    random, real = np.random.default_rng(int(later)), raft_corners(SIZE, later)[: 670 if later else 600]
    found = real[random.random(len(real)) > 2 * missed * real[:, 0, 0] / SIZE]
    strips = draw(SIZE, found + random.uniform(-2, 2, (len(found), 1, 2)))
    with MapOutput(path, overwrite=True) as output:
        output.write(bay_grid(SIZE), ClassTable.from_names(["background", "raft"]), strips)
    return np.concatenate([strip for _, strip in draw(SIZE, real)]).astype(np.int8)


def simulate(path: Path, truth: np.ndarray, zones_path: Path, by_zone: bool) -> tuple[int, np.ndarray]:
    """The number of points, and the share of samples that cover the truth: for the whole map, then for each zone."""
    class_map, (height, width) = ClassMap(path), truth.shape
    zones = Zones(zones_path, class_map.ground, None, None)
    strata = Strata(class_map, default_buffer_m(class_map), zones if by_zone else None)
    census = strata.census(None, zones)
    points = allocate(strata, census, default_count(strata, census))
    stratum = np.concatenate([own.runs.paint(own.top, own.bottom, width, np.int8(-1)) for own in strata.batches("")])
    parts = zones.partition(Batch(0, height, Spans.empty()))
    zone = np.concatenate([spans.paint(own.top, own.bottom, width, np.int8(-1)) for own, spans in parts])
    zone, truth, stratum = (own[stratum >= 0] for own in (zone, truth, stratum))
    members = [np.flatnonzero(stratum == index) for index in range(len(points))]
    sample = StratifiedSample(np.repeat(range(len(points)), points), census.area_m2, strata.kind)
    shares = census.zone_m2.toarray()[:-1] / census.area_m2.sum()
    true = np.r_[truth.sum(), [truth[zone == index].sum() for index in range(len(shares))]] / len(truth)
    random, covered, signed = np.random.default_rng(5), [], truth.min() < 0
    for _ in range(SAMPLES):
        drawn = np.concatenate([random.choice(own, n) for own, n in zip(members, points, strict=True) if n])
        labels = truth[drawn].astype(float)
        by_part = (sample.part(labels, zone[drawn] == index, own, signed=signed) for index, own in enumerate(shares))
        estimates, half_widths = np.array([sample.mean(labels), *by_part]).T
        covered.append(np.abs(estimates - true) <= half_widths)
    return points.sum(), np.mean(covered, axis=0)


def report(title: str, work: Path, maps: list[Path], truths: list[np.ndarray], zones: Path) -> None:
    """Print the coverage for the later date's area and for net change, with samples of both designs."""
    raftmap.measure_change(*maps, work / "change.tif", overwrite=True)
    for figure, path, truth in (("area", maps[1], truths[1]), ("net", work / "change.tif", truths[1] - truths[0])):
        for by_zone in (True, False):
            points, covered = simulate(path, truth, zones, by_zone)
            design = "by zone" if by_zone else "whole"
            print(f"{title:11}{figure:5}{design:8}{points:5} points", *(f"{own:6.1%}" for own in covered), flush=True)


def main() -> None:
    """Print the coverage of the whole map and of each zone."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", type=Path, help="a folder for the maps")
    parser.add_argument("--maps", type=Path, nargs=2)
    parser.add_argument("--truths", type=Path, nargs=2)
    parser.add_argument("--zones", type=Path)
    options = parser.parse_args()
    (work := options.work).mkdir(parents=True, exist_ok=True)
    if options.maps:
        truths = []
        for path in options.truths:
            with rasterio.open(path) as raster:
                truths.append((raster.read(1) == 1).astype(np.int8))
        report("given maps", work, options.maps, truths, options.zones)
        return
    maps, zones = [work / "before.tif", work / "after.tif"], make_zones(work / "zones.geojson", SIZE, 4)
    for missed in (0.02, 0.1):
        truths = [make_date(path, bool(later), missed) for later, path in enumerate(maps)]
        report(f"{missed:.0%} missed", work, maps, truths, zones)


if __name__ == "__main__":
    main()
