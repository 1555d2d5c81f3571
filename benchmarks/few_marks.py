"""IoU and area from a few marks, beside a random forest on the same marks.

    python benchmarks/few_marks.py RAFTS WORK CASE... [--seed 0] [--minutes 5] [--tuning] [--forest]

RAFTS is a folder with bay.tif, truth.tif, few_labels.geojson and train/. A CASE is one of:

    given        few_labels.geojson
    outlines-N   N outlines copied from the true map at random, and 10 synthetic strokes on water
    points-N     N random points on rafts, and N on water
    random-N     `given`, and N more outlines at random
    suggested-N  `given`, and the true outline or a stroke at each of N places that the model of `given` suggests
    full         the whole of train/

With --tuning, the blocks of train/ stand in for the bay, so that settings are never chosen on the test.
"""

import argparse
import json
import sys
from pathlib import Path

import numpy as np
import pyogrio
import rasterio
import shapely
from measuring import measure
from rasterio import features
from scipy import ndimage
from shapely.geometry import mapping, shape

GAP_PX = 92
RAFTMAP = (sys.executable, "-m", "raftmap")


def join_blocks(train: Path, work: Path) -> tuple[Path, Path]:
    """The training blocks in rows of four, with nodata between them."""
    paths = work / "blocks.tif", work / "blocks-truth.tif"
    for path, folder, nodata in zip(paths, ("images", "masks"), (0, 255), strict=True):
        if not path.exists():
            blocks = [rasterio.open(file).read() for file in sorted((train / folder).iterdir())]
            blocks = [np.pad(block, [(0, 0), (0, GAP_PX), (0, GAP_PX)], constant_values=nodata) for block in blocks]
            whole = np.block([blocks[start : start + 4] for start in range(0, len(blocks), 4)])
            grid = {"crs": "EPSG:32650", "transform": rasterio.Affine(2, 0, 700_000, 0, -2, 3_880_000), "tiled": True}
            with rasterio.open(
                path, "w", "GTiff", *whole.shape[:0:-1], len(whole), dtype="uint8", nodata=nodata, **grid
            ) as out:
                out.write(whole)
    return paths


class Truth:
    def __init__(self, path: Path, seed: int) -> None:
        with rasterio.open(path) as raster:
            self.ids, self.transform, self.crs = raster.read(1), raster.transform, raster.crs.to_string()
        found = (shape(one) for one, _ in features.shapes(self.ids, self.ids == 1, transform=self.transform))
        self.rafts = np.array([raft for raft in found if raft.area > 200 * abs(self.transform.determinant)])
        self.random = np.random.default_rng(seed)

    def points(self, value: int, count: int) -> list[shapely.Point]:
        rows, columns = np.divmod(self.random.choice(np.flatnonzero(self.ids == value), count), self.ids.shape[1])
        return [shapely.Point(self.transform @ (x + 0.5, y + 0.5)) for x, y in zip(columns, rows, strict=True)]

    def outlines(self, count: int) -> list[tuple[str, shapely.Geometry]]:
        return [("raft", raft) for raft in self.random.choice(self.rafts, count, replace=False)]

    def stroke(self, point: shapely.Point) -> shapely.Geometry:
        line = shapely.LineString([(point.x - 70, point.y), (point.x + 70, point.y)])
        return line - shapely.union_all(self.rafts[shapely.dwithin(self.rafts, line, 6)]).buffer(6)

    def answer(self, place: shapely.Point) -> tuple[str, shapely.Geometry]:
        """What an analyst would draw there."""
        nearest = self.rafts[shapely.distance(self.rafts, place).argmin()]
        return ("raft", nearest) if nearest.distance(place) < 20 else ("background", self.stroke(place))


def read_marks(path: Path) -> list[tuple[str, shapely.Geometry]]:
    return [
        (one["properties"].get("label"), shape(one["geometry"])) for one in json.loads(path.read_text())["features"]
    ]


def draw_marks(case: str, truth: Truth, image: Path) -> list[tuple[str, shapely.Geometry]]:
    kind, _, count = case.partition("-")
    if kind == "points":
        return [
            (name, at) for value, name in enumerate(("background", "raft")) for at in truth.points(value, int(count))
        ]
    if kind == "outlines" or arguments.tuning:
        marks = [("background", truth.stroke(at)) for at in truth.points(0, 10)]
        marks += truth.outlines(int(count) if kind == "outlines" else 20)
    else:
        marks = read_marks(arguments.rafts / "few_labels.geojson")
    if kind == "suggested":
        places = named(case, ".places.gpkg")
        measure(*RAFTMAP, "suggest", named("given"), image, "-o", places, "--count", count, "--overwrite")
        return marks + [truth.answer(place) for place in shapely.from_wkb(pyogrio.raw.read(places)[2])]
    return marks + truth.outlines(int(count)) if kind == "random" else marks


def forest_map(image: Path, marks: list[tuple[str, shapely.Geometry]], output: Path) -> None:
    """Colours, and their contrast and spread at five scales, on pixels averaged 2 x 2; then a sieve."""
    from sklearn.ensemble import RandomForestClassifier

    with rasterio.open(image) as raster:
        size, profile = (raster.height // 2, raster.width // 2), raster.profile
        planes = raster.read(out_shape=(raster.count, *size), resampling=rasterio.enums.Resampling.average)
        valid, transform = raster.read_masks(1, out_shape=size) > 0, raster.transform @ rasterio.Affine.scale(2)
    rings = [(mark.buffer(16), 0) for _, mark in marks if mark.area]
    drawn = rings + [(mark if mark.area else mark.buffer(4), int(name == "raft")) for name, mark in marks]
    labels = features.rasterize(drawn, size, fill=255, transform=transform, dtype="uint8")[valid]
    columns = []
    for plane in planes.astype(np.float32):
        plane[~valid] = plane[valid].mean()
        fine = ndimage.uniform_filter(plane, 3)
        columns += [fine[valid], np.abs(plane - fine)[valid]]
        columns += [(fine - ndimage.uniform_filter(plane, side))[valid] for side in (7, 15, 31, 63, 127)]
    table = np.column_stack(columns)
    forest = RandomForestClassifier(30, min_samples_leaf=5, max_depth=12, random_state=arguments.seed)
    mapped = np.zeros(size, np.uint8)
    mapped[valid] = forest.fit(table[labels < 255], labels[labels < 255]).predict(table)
    mapped = features.sieve(mapped, 100).repeat(2, 0).repeat(2, 1)
    kept = {key: profile[key] for key in ("crs", "transform", "width", "height")}
    with rasterio.open(output, "w", "GTiff", count=1, dtype="uint8", **kept) as raster:
        raster.write(mapped, 1)


def score(mapped: Path, truth: Truth) -> str:
    """Objects are of 50 px or more."""
    with rasterio.open(mapped) as raster:
        ours, theirs = (raster.read(1) == 1) & (truth.ids != 255), truth.ids == 1
    found, real = ((np.bincount(ndimage.label(own)[0].ravel())[1:] >= 50).sum() for own in (ours, theirs))
    iou, area = (ours & theirs).sum() / (ours | theirs).sum(), ours.sum() / theirs.sum() - 1
    return f"IoU {iou:.3f}, area {area:+.1%}, count {found / real - 1:+.1%}"


def named(case: str, suffix: str = "") -> Path:
    return arguments.work / f"{case}-seed{arguments.seed}{suffix}"


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("rafts", type=Path)
parser.add_argument("work", type=Path)
parser.add_argument("cases", nargs="+")
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--minutes", default=5)
parser.add_argument("--steps", help="in place of minutes, on a busy machine")
parser.add_argument("--tuning", action="store_true")
parser.add_argument("--forest", action="store_true")
arguments = parser.parse_args()
arguments.work.mkdir(parents=True, exist_ok=True)
image, true_map = arguments.rafts / "bay.tif", arguments.rafts / "truth.tif"
if arguments.tuning:
    image, true_map = join_blocks(arguments.rafts / "train", arguments.work)

for case in arguments.cases:
    truth, data, mapped = Truth(true_map, arguments.seed), [arguments.rafts / "train"], named(case, ".tif")
    if case != "full":
        marks, data = draw_marks(case, truth, image), [named(case, ".geojson"), "--image", image]
        listed = [{"type": "Feature", "properties": {"label": name}, "geometry": mapping(at)} for name, at in marks]
        crs = {"type": "name", "properties": {"name": truth.crs}}
        data[0].write_text(json.dumps({"type": "FeatureCollection", "crs": crs, "features": listed}))
    if arguments.forest:
        forest_map(image, marks, mapped := named(case, ".forest.tif"))
        print(f"{case}, seed {arguments.seed}, forest: {score(mapped, truth)}", flush=True)
        continue
    budget = ["--steps", arguments.steps] if arguments.steps else ["--minutes", arguments.minutes]
    budget += ["--seed", arguments.seed]
    trained = measure(*RAFTMAP, "train", "deeplab", *data, "-o", named(case), *budget, "--overwrite", "--json")
    measure(*RAFTMAP, "predict", named(case), image, "-o", mapped, "--overwrite")
    steps = json.loads(trained.output)["steps"]
    print(
        f"{case}, seed {arguments.seed}: {score(mapped, truth)}; {steps} steps in {trained.seconds:.0f} s", flush=True
    )
