"""Time every command and its Python function at three sizes, beside a peer or a floor, and print a Markdown table.

    python benchmarks/commands.py WORK [--sizes small usual tenfold] [--only NAME...]

It needs exactextract. Inputs are synthetic, and are kept in WORK. A job may need the outputs of those before it.
"""

import argparse
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from measuring import Measured, measure

HERE = Path(__file__).resolve().parent
SIZES = {"small": (2000, 20), "usual": (10_000, 200), "tenfold": (31_623, 2000)}
"""The side of the mosaic and the maps, and the number of labelled chips. There are twice as many photos."""

# Each job's command, function, and job of references.py.
JOBS = {
    "slice": (
        "slice mosaic.tif -o chips --count {few}",
        "slice_mosaic('mosaic.tif', 'chips', count={few})",
        "read mosaic.tif",
    ),
    "prepare": ("prepare labels -o dataset", "prepare_dataset('labels', 'dataset')", "decode labels"),
    "train deeplab": (
        "train deeplab dataset -o model --steps 30",
        "train_deeplab('dataset', 'model', steps=30)",
        "keras_fit model 30",
    ),
    "train deeplab, marks": (
        "train deeplab marks.geojson --image mosaic.tif -o marked --steps 30",
        "train_deeplab('marks.geojson', 'marked', image='mosaic.tif', steps=30)",
        "keras_fit model 30",
    ),
    "train mlc": ("train mlc dataset -o mlc", "train_mlc('dataset', 'mlc')", "decode labels"),
    "evaluate": ("evaluate model labels", "evaluate('model', 'labels')", "network model {labelled_px} float32"),
    "predict": (
        "predict model mosaic.tif -o map.tif --precision int8",
        "predict('model', 'mosaic.tif', 'map.tif', precision='int8')",
        "network model {mosaic_px} int8",
    ),
    "suggest": (
        "suggest model mosaic.tif -o next.gpkg",
        "suggest_marks('model', 'mosaic.tif', 'next.gpkg')",
        "read mosaic.tif",
    ),
    "export": ("export model -o saved", "export_model('model', 'saved')", "keras_export model"),
    "export, ONNX": ("export model -o model.onnx", "export_model('model', 'model.onnx')", "keras_export model"),
    "area": (
        "area after.tif -o areas.csv --zones zones.geojson",
        "measure_area('after.tif', 'areas.csv', zones='zones.geojson')",
        "exactextract after.tif zones.geojson",
    ),
    "polygons": (
        "polygons after.tif -o rafts.gpkg --zones zones.geojson",
        "extract_polygons('after.tif', 'rafts.gpkg', zones='zones.geojson')",
        "shapes after.tif",
    ),
    "change": (
        "change before.tif after.tif -o change.tif",
        "measure_change('before.tif', 'after.tif', 'change.tif')",
        "difference before.tif after.tif",
    ),
    "series": (
        "series before.tif after.tif -o ledger.gpkg --zones zones.geojson",
        "measure_series(['before.tif', 'after.tif'], 'ledger.gpkg', zones='zones.geojson')",
        "shapes before.tif after.tif",
    ),
    "sample": ("sample after.tif -o new.gpkg", "draw_sample('after.tif', 'new.gpkg')", "read after.tif after.tif"),
    "assess": ("assess after.tif points.geojson", "assess_map('after.tif', 'points.geojson')", "read after.tif"),
    "report": (
        "report before.tif after.tif -o report.html --image mosaic.tif",
        "write_report('before.tif', 'report.html', later_map='after.tif', image='mosaic.tif')",
        "read before.tif after.tif mosaic.tif",
    ),
    "train classifier": (
        "train classifier photos -o classifier --backbone mobilenet_v2",
        "train_classifier('photos', 'classifier', backbone='mobilenet_v2')",
        "network classifier {photo_px} float32",
    ),
    "predict photos": (
        "predict classifier photos -o classes.csv",
        "predict('classifier', 'photos', 'classes.csv')",
        "network classifier {photo_px} float32",
    ),
}
ANY_SIZE = ("export", "export, ONNX")
"""These do not depend on the input, and nor do Keras's jobs."""
CALL = "import time, raftmap; t = time.perf_counter(); raftmap.{}; print(time.perf_counter() - t)"


def clear(words: list[str]) -> None:
    """Remove a command's output, and the classifiers' cached features."""
    outputs = [Path(words[words.index("-o") + 1])] if "-o" in words else []
    for path in (*outputs, Path(os.environ["HF_ASSETS_CACHE"])):
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def time_reference(job: str) -> Measured:
    return measure(sys.executable, HERE / "references.py", *job.split())


time_once = cache(time_reference)


def time_job(name: str, side: int, chips: int) -> str:
    sizes = {"few": chips // 4, "mosaic_px": side**2, "labelled_px": chips * 512**2, "photo_px": 2 * chips * 224**2}
    line, call, reference = (text.format(**sizes) for text in JOBS[name])
    clear(line.split())
    command = measure(sys.executable, "-m", "raftmap", *line.split())
    clear(line.split())
    function = measure(sys.executable, "-c", CALL.format(call))
    other = (time_once if reference.startswith("keras") else time_reference)(reference)
    timings = (command.seconds, command), (float(function.output), function), (other.seconds, other)
    return " | ".join(f"{seconds:.1f} s, {run.peak_mb:,.0f} MB" for seconds, run in timings)


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("work", type=lambda path: Path(path).absolute())
parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
parser.add_argument("--only", nargs="*", choices=JOBS, default=JOBS)
arguments = parser.parse_args()
os.environ["HF_ASSETS_CACHE"] = str(arguments.work / "cache")
for size in arguments.sizes:
    if not (arguments.work / size / "zones.geojson").exists():
        making = sys.executable, HERE / "synthetic_study.py", arguments.work / size, *map(str, SIZES[size])
        subprocess.run(making, check=True)
print("| Job | Input | Command | Function | Peer or floor |\n|---|---|---|---|---|")
for job in arguments.only:
    for size in list(arguments.sizes)[: 1 if job in ANY_SIZE else None]:
        os.chdir(arguments.work / size)
        print(f"| `{job}` | {size} | {time_job(job, *SIZES[size])} |", flush=True)
