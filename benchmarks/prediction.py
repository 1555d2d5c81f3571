"""Prediction beside the paper's loop and two peers, and against mosaic size and layout.

    python benchmarks/prediction.py MODEL SCENE.tif TOOLS WORK [--peer PYTHON] [--only goal,sizes,layouts,peers,huge]

TOOLS holds make_mosaic.py and paper_pipeline.py. Mosaics are made from SCENE.tif once, and kept in WORK. PYTHON is
that of an environment with geoai-py and geo-inference. raftmap's times are of the whole command; the others' leave
out start-up.
"""

import argparse
import json
import sys
from pathlib import Path

from measuring import measure

HERE = Path(__file__).parent


def mosaic(side: int, compress: str = "jpeg", strips: bool = False) -> Path:
    path = arguments.work / f"mosaic-{side}-{compress}{'-strips' * strips}.tif"
    if not path.exists():
        maker = arguments.tools / "make_mosaic.py"
        measure(sys.executable, maker, arguments.scene, path, side, "--compress", compress, *["--strips"] * strips)
    return path


def predict(title: str, source: Path, *options: object, yardstick: float | None = None) -> float:
    output = arguments.work / "map.tif"
    command = sys.executable, "-m", "raftmap", "predict", arguments.model, source, "-o", output, "--overwrite", "--json"
    run = measure(*command, *options)
    result = json.loads(run.output)
    rate = result["pixels"] / 1e6 / run.seconds
    stages = ", ".join(f"{stage} {seconds:.1f} s" for stage, seconds in result["stage_seconds"].items())
    ratio = f" = {rate / yardstick:.0f} x" if yardstick else ""
    print(
        f"{title}: {run.seconds:.1f} s, {rate:.1f} Mpx/s{ratio}, {run.peak_mb:.0f} MB, {result['precision']} ({stages})"
    )
    return run.seconds


def paper_rate() -> float:
    paper = sys.executable, arguments.tools / "paper_pipeline.py", mosaic(10_000), 12
    rate = float(measure(*paper).output.split()[-1])
    print(f"The paper's loop: {rate:.3f} Mpx/s")
    return rate


def sizes() -> None:
    yardstick = paper_rate()
    for side in arguments.sides:
        predict(f"{side:,} px", mosaic(side), yardstick=yardstick)
    side = max(arguments.sides)
    predict(f"{side:,} px in float32", mosaic(side), "--precision", "float32", yardstick=yardstick)
    predict("10,000 px with probabilities", mosaic(10_000), "--probabilities", arguments.work / "probabilities.tif")


def goal() -> None:
    """The paper's loop before and after the largest mosaic, as a machine's speed may drift."""
    before = paper_rate()
    seconds = predict(f"{max(arguments.sides):,} px", mosaic(max(arguments.sides)))
    yardstick = (before + paper_rate()) / 2
    print(f"That is {max(arguments.sides) ** 2 / 1e6 / seconds / yardstick:.0f} times their mean")


def layouts() -> None:
    for compress in ("jpeg", "deflate", "lzw"):
        for strips in (False, True):
            predict(f"{compress}, {'strips' if strips else 'tiles'}", mosaic(12_000, compress, strips))


def peers() -> None:
    network, ours = arguments.work / "network.npz", arguments.work / "map.tif"
    measure(sys.executable, HERE / "network_description.py", arguments.model, network)
    predict("raftmap, 8,000 px, float32", mosaic(8000), "--precision", "float32")
    for peer, side in (("geoai-same", 8000), ("geo-inference-same", 8000), ("geoai-default", 1536)):
        run = measure(arguments.peer, HERE / "prediction_peers.py", peer, mosaic(side), network, ours, arguments.work)
        print(f"{peer}, {side:,} px: {run.output.splitlines()[-1]}, {run.peak_mb:.0f} MB")


def huge() -> None:
    """A VRT of 160,000 x 160,000 px, in which every pixel is valid."""
    source, side = mosaic(20_000).resolve(), 20_000
    bands = "".join(
        f'<VRTRasterBand dataType="Byte" band="{band}">'
        + "".join(
            f"<SimpleSource><SourceFilename>{source}</SourceFilename><SourceBand>{band}</SourceBand>"
            f'<SrcRect xOff="0" yOff="0" xSize="{side}" ySize="{side}"/>'
            f'<DstRect xOff="{x * side}" yOff="{y * side}" xSize="{side}" ySize="{side}"/></SimpleSource>'
            for y in range(8)
            for x in range(8)
        )
        + "</VRTRasterBand>"
        for band in (1, 2, 3)
    )
    path = arguments.work / "huge.vrt"
    path.write_text(
        f'<VRTDataset rasterXSize="{8 * side}" rasterYSize="{8 * side}"><SRS>EPSG:32649</SRS>'
        f"<GeoTransform>240000, 0.5, 0, 2420000, 0, -0.5</GeoTransform>{bands}</VRTDataset>"
    )
    predict("160,000 px VRT", path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("model", "scene", "tools", "work"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--peer", default=sys.executable)
    parser.add_argument("--only", default="goal,sizes,layouts,peers,huge")
    parser.add_argument("--sides", type=int, nargs="+", default=[1000, 10_000, 20_000, 50_000])
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    sys.stdout.reconfigure(line_buffering=True)
    for part in arguments.only.split(","):
        {"goal": goal, "sizes": sizes, "layouts": layouts, "peers": peers, "huge": huge}[part]()
