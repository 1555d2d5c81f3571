"""How often the 95% interval holds the true area, over simulated samples of a synthetic bay with known errors.

python benchmarks/interval_coverage.py WORK

The strata, allocation and estimator are those of `sample` and `assess`.
"""

import argparse
from pathlib import Path

import numpy as np
from synthetic_maps import bay_grid, draw, raft_corners

from raftmap.analysis import DEFAULT_POINTS
from raftmap.analysis.accuracy.estimates import StratifiedSample
from raftmap.analysis.accuracy.sampling import Strata, allocate, default_buffer_m
from raftmap.classes import ClassTable
from raftmap.geo.maps.classmap import ClassMap, paint_strips
from raftmap.geo.maps.cog import MapOutput

SIZE = 4096
SAMPLES = 5000


def make_bay(path: Path, missed: float) -> np.ndarray:
    """Write a map whose rafts are up to 2 m out of place, with some missed and 5% made up, and give the truth."""
    random = np.random.default_rng(4)
    real, others = raft_corners(SIZE), raft_corners(SIZE, later=True)
    found = real[round(missed * len(real)) :]
    mapped = np.concatenate([found + random.uniform(-4, 4, (len(found), 1, 2)), others[-len(real) // 20 :]])
    with MapOutput(path, overwrite=True) as output:
        output.write(bay_grid(SIZE), ClassTable.from_names(["background", "raft"]), draw(SIZE, mapped))
    return np.concatenate([strip for _, strip in draw(SIZE, real)]) == 1


def simulate(path: Path, truth: np.ndarray, count: int) -> tuple[float, float, float, float]:
    """Shares of samples: covered, warned of an unseen stratum, and neither; then the mean relative half-width."""
    class_map = ClassMap(path)
    strata = Strata(class_map, default_buffer_m(class_map))
    census = strata.census()
    points = allocate(strata, census, count)
    strips = paint_strips(strata.batches(""), class_map.grid, np.arange(3, dtype=np.uint8), SIZE)
    ((_, stratum_of_pixel),) = strips
    populations = [truth[stratum_of_pixel == stratum] for stratum in range(3)]
    sample, random = StratifiedSample(np.repeat(range(3), points), census.area_m2), np.random.default_rng(5)
    true_share, results = truth.mean(), []
    for _ in range(SAMPLES):
        labels = np.concatenate(
            [random.choice(own, n, replace=False) for own, n in zip(populations, points, strict=True)]
        )
        share, half_width = sample.mean(labels)
        covered, warned = abs(share - true_share) <= half_width, sample.unseen(labels).max() > half_width
        results.append([covered, warned, not (covered or warned), half_width / true_share])
    return tuple(np.mean(results, axis=0))


def main() -> None:
    """Print the coverage for maps that miss more and fewer whole rafts."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", type=Path, help="a folder for the maps")
    path = parser.parse_args().work / "bay.tif"
    print("rafts missed  points  covered  warned  neither  half-width")
    for missed in (0, 0.02, 0.05, 0.1, 0.2):
        truth = make_bay(path, missed)
        for count in (DEFAULT_POINTS, 3 * DEFAULT_POINTS):
            print(f"{missed:12.0%} {count:7}", *(f"{value:8.1%}" for value in simulate(path, truth, count)))
    print(f"Rafts cover {truth.mean():.1%} of the bay.")


if __name__ == "__main__":
    main()
