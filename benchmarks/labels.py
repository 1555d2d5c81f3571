"""Labels against real Labelme: what is read, how masks agree, what a round trip loses, and speed.

    python benchmarks/labels.py DATA --peer PYTHON --examples FOLDER --mosaic FILE [--only NAME...]

DATA holds labelme/ and cages/. PYTHON has Labelme 7 installed, and FOLDER is examples/ of its source distribution.
"""

import argparse
import json
import logging
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
import psutil
import rasterio
import shapely
from PIL import Image
from rasterio.features import rasterize
from scipy import ndimage
from shapely import affinity

from raftmap.chips.slice import CHIP_SIZE, SliceOptions, cut_chips
from raftmap.chips.suggestions import trace_polygons
from raftmap.classes import ClassTable
from raftmap.data.labels.chip_index import INDEX
from raftmap.data.labels.class_lists import read_class_list
from raftmap.data.prepare.prepare import open_dataset, read_samples
from raftmap.errors import RaftmapError
from raftmap.files.outputs import FolderOutput

RAFTMAP = [sys.executable, "-m", "raftmap"]
CLASSES = ClassTable.from_names(["background", "raft"])

# Runs in the peer's environment: open every file and save it again, as the program does.
RESAVE = """
import sys
from pathlib import Path
from labelme._label_file import read_label_file, write_label_file
for path in map(str, Path(sys.argv[1]).glob("*.json")):
    annotation = read_label_file(filename=path)
    write_label_file(filename=path, annotation=annotation, image_height=None, image_width=None, save_image_data=False)
"""


def run(*command):
    """Seconds and peak resident megabytes of a command."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.05)
    if process.returncode:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - started, peak / 1e6


def synthetic_rafts(width, height, spacing, random):
    """Turned rectangles of 20 to 40 by 40 to 80 px that do not touch."""
    corners = [(x, y) for y in range(50, height - 50, spacing) for x in range(50, width - 50, spacing)]
    boxes = (shapely.box(-w, -h, w, h) for w, h in random.uniform((10, 20), (20, 40), (len(corners), 2)))
    return [
        affinity.translate(affinity.rotate(box, random.uniform(0, 180)), *corner)
        for box, corner in zip(boxes, corners, strict=True)
    ]


def label_chip(image, random):
    with Image.open(image) as picture:
        width, height = picture.size
    shapes = [
        {"label": "raft", "points": raft.exterior.coords[:-1], "shape_type": "polygon", "group_id": None, "flags": {}}
        for raft in synthetic_rafts(width, height, 180, random)
    ]
    document = {"version": "5.5.0", "flags": {}, "shapes": shapes, "imagePath": image.name, "imageData": None}
    image.with_suffix(".json").write_text(json.dumps(document | {"imageHeight": height, "imageWidth": width}))


def wild(arguments, _):
    outcomes = Counter()
    for path in sorted(arguments.data.glob("labelme/wild/*/*.json")):
        try:
            with open_dataset(path):
                outcomes["converted"] += 1
        except RaftmapError as error:
            causes = ("is missing", "--encoding", "nothing is labelled")
            outcomes[next((cause for cause in causes if cause in str(error)), str(error))] += 1
    print("wild files:", dict(outcomes))


def masks(arguments, _):
    root, cases = arguments.data / "labelme", []
    for example in ("semantic_segmentation", "instance_segmentation"):
        voc = root / "examples" / example / "data_dataset_voc"
        table = read_class_list(voc / "class_names.txt").table
        for path in sorted(voc.parent.glob("data_annotated/*.json")):
            cases.append((path, table, voc / "SegmentationClass" / f"{path.stem}.png"))
    export = root / "examples/tutorial/apc2016_obj3"
    cases.append((export.with_suffix(".json"), read_class_list(export / "label_names.txt").table, export / "label.png"))
    satellite = next(root.glob("satellite/*.json"))
    names = ["background", json.loads(satellite.read_bytes())["shapes"][0]["label"]]
    cases.append((satellite, ClassTable.from_names(names), root / "satellite/label.png"))
    for path, table, exported in cases:
        ours, theirs = next(read_samples(path, table)).mask, np.asarray(Image.open(exported))
        differs = ours != theirs
        outline = np.any([ndimage.maximum_filter(m, 3) != ndimage.minimum_filter(m, 3) for m in (ours, theirs)], axis=0)
        print(
            f"{path.relative_to(root)}: {differs.mean():.2%} of pixels differ, "
            f"{np.count_nonzero(differs & ~outline)} of them off the outline"
        )


class Oracle:
    """Suggests known labels, so that any difference is the round trip's."""

    def __init__(self, labels):
        self.labels = labels

    def check(self, *_):
        pass

    def suggest(self, _, window):
        return 0.0, trace_polygons(self.labels[window.toslices()], CLASSES)


def round_trip(arguments, scratch):
    scene, chips = arguments.data / "cages/scene.tif", scratch / "suggested"
    with rasterio.open(scene) as raster:
        transform, shape = raster.transform, raster.shape
    rafts = synthetic_rafts(shape[1], shape[0], 100, np.random.default_rng(0))
    labels = rasterize(rafts, shape, dtype="uint8")
    with FolderOutput(chips, INDEX) as folder:
        cut_chips(scene, folder, SliceOptions(), Oracle(labels))
    subprocess.run([arguments.peer, "-c", RESAVE, chips], check=True, capture_output=True)
    index, returned = json.loads((chips / "chips.index").read_text()), []
    for name, chip in index["chips"].items():
        corner = rasterio.Affine(*index["mosaic"]["transform"]) @ rasterio.Affine.translation(*chip["window"][:2])
        for drawn in json.loads((chips / f"{name}.json").read_text())["shapes"]:
            returned.append(affinity.affine_transform(shapely.Polygon(drawn["points"]), corner.to_shapely()))
    original = shapely.union_all([affinity.affine_transform(raft, transform.to_shapely()) for raft in rafts])
    union = shapely.union_all(returned)
    with open_dataset(chips) as dataset:
        pixels = sum(counts[1] for counts in dataset.pixels.values())
    print(
        f"round trip of {len(rafts)} synthetic rafts through {len(index['chips'])} files saved by Labelme: "
        f"polygon area {union.area / original.area - 1:+.3%}, "
        f"IoU {(union & original).area / (union | original).area:.3f}, "
        f"training pixels {pixels / sum(raft.area for raft in rafts) - 1:+.3%}, "
        f"median corners {np.median(shapely.get_num_coordinates(returned)) - 1:.0f}"
    )


def race(arguments, chips, scratch):
    script, output = arguments.examples / "semantic_segmentation/labelme2voc.py", scratch / "output"
    peer = [arguments.peer, script, chips, output, "--labels", "__ignore__,_background_,raft"]
    commands = {
        "raftmap prepare": [*RAFTMAP, "prepare", chips, "-o", output],
        "labelme2voc --noobject --nonpy --noviz": [*peer, "--noobject", "--nonpy", "--noviz"],
    }
    if arguments.peer_defaults:
        commands["labelme2voc --noobject"] = [*peer, "--noobject"]
    for name, command in commands.items():
        print("  {}: {:.1f} s, {:.0f} MB".format(name, *run(*command)), flush=True)
        shutil.rmtree(output)


def prepare(arguments, scratch):
    chips, random, (width, height) = scratch / "plain", np.random.default_rng(0), CHIP_SIZE
    chips.mkdir()
    with rasterio.open(arguments.data / "cages/scene.tif") as raster:
        scene = Image.fromarray(np.dstack(raster.read()))
    for number in range(1, arguments.chips + 1):
        left, top = random.integers((scene.width - width, scene.height - height)).tolist()
        scene.crop((left, top, left + width, top + height)).save(chips / f"{number}.jpg", quality=95)
        label_chip(chips / f"{number}.jpg", random)
        if number == arguments.chips // 5:
            print(
                "prepare, {} chips: {:.1f} s, {:.0f} MB".format(
                    number, *run(*RAFTMAP, "prepare", chips, "-o", scratch / "few")
                )
            )
    print(f"{arguments.chips} chips:")
    race(arguments, chips, scratch)


def slice_(arguments, scratch):
    chips, random = scratch / "sliced", np.random.default_rng(0)
    timing = run(*RAFTMAP, "slice", arguments.mosaic, "-o", chips, "--count", 500)
    print("slice --count 500: {:.1f} s, {:.0f} MB".format(*timing))
    for image in sorted(chips.glob("*.jpg")):
        label_chip(image, random)
    print("those chips, which raftmap reads again from the mosaic:")
    race(arguments, chips, scratch)


if __name__ == "__main__":
    parts = {"wild": wild, "masks": masks, "round-trip": round_trip, "prepare": prepare, "slice": slice_}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer", type=Path, required=True)
    parser.add_argument("--examples", type=Path, required=True)
    parser.add_argument("--mosaic", type=Path, required=True, help="a 50,000 px mosaic")
    parser.add_argument("--chips", type=int, default=5000)
    parser.add_argument("--peer-defaults", action="store_true", help="also time Labelme with its arrays and pictures")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parsed = parser.parse_args()
    logging.getLogger("raftmap").setLevel(logging.ERROR)
    for part in parsed.only:
        with tempfile.TemporaryDirectory() as folder:
            parts[part](parsed, Path(folder))
