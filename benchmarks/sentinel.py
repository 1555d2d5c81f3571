"""One model on four years of Sentinel-2, on each way that a year is delivered, and on a whole product.

    python benchmarks/sentinel.py SENTINEL2 PRODUCTS WORK [years] [forms] [whole]

SENTINEL2 holds YEAR.tif and mangrove-YEAR.tif. PRODUCTS holds the real metadata of a product from after the offset; its
band files are written here from the stack. The whole product repeats the stack, and fills four more bands with copies.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import rasterio
import rasterio.shutil
from measuring import measure

stacks, products, work = map(Path, sys.argv[1:4])
parts = sys.argv[4:] or ["years", "forms", "whole"]
work.mkdir(parents=True, exist_ok=True)
RAFTMAP = (sys.executable, "-m", "raftmap")
SIDE_PX = 10_980
SIX = ("B02", "B03", "B04", "B08", "B11", "B12")
TEN = {"B02": 0, "B03": 1, "B04": 2, "B05": 2, "B06": 3, "B07": 3, "B08": 3, "B8A": 3, "B11": 4, "B12": 5}
GEOTIFF = {"driver": "GTiff", "tiled": True, "blockxsize": 512, "blockysize": 512, "compress": "deflate", "zlevel": 1}
JPEG_2000 = {"driver": "JP2OpenJPEG", "reversible": True, "quality": 100}


def predict(model, image, *more):
    run = measure(*RAFTMAP, "predict", model, image, "-o", work / "map.tif", "--overwrite", "--json", *more)
    return run, json.loads(run.output)


def mapped():
    with rasterio.open(work / "map.tif") as raster:
        return raster.read(1)


def train(name, image, *budget):
    if not (work / name).exists():
        mask = stacks / "mangrove-2020.tif"
        measure(*RAFTMAP, "train", "deeplab", mask, "--image", image, "-o", work / name, *budget)
    return work / name


def write(path, planes, like, step=1, names=(), storage=None, options=GEOTIFF):
    path.parent.mkdir(parents=True, exist_ok=True)
    height, width = planes[0][::step, ::step].shape
    grid = {
        "crs": like.crs,
        "transform": like.transform @ rasterio.Affine.scale(step),
        "width": width,
        "height": height,
    }
    with rasterio.open(path, "w", count=len(planes), dtype=planes[0].dtype, **grid, **options) as raster:
        for top in range(0, height, 1024):
            rows = np.array([plane[top * step : (top + 1024) * step : step, ::step] for plane in planes])
            raster.write(rows, window=((top, top + rows.shape[1]), (0, width)))
        if names:
            raster.descriptions = names
        if storage:
            raster.scales, raster.offsets = ([value] * len(planes) for value in storage)
    return path


def write_product(name, bands, like, options):
    """Each band at the finest resolution that the metadata lists, with a clear sky."""
    metadata, product = next(products.glob("*N0400*.SAFE/MTD_MSIL2A.xml")), work / f"{name}.SAFE"
    product.mkdir(exist_ok=True)
    shutil.copyfile(metadata, product / metadata.name)
    left = bands | {"SCL": np.broadcast_to(np.uint8(6), bands["B02"].shape)}
    for listed in sorted(entry.text for entry in ElementTree.parse(metadata).iter("IMAGE_FILE")):
        *_, band, metres = listed.split("_")
        if band in left:
            file = product / f"{listed}.{'jp2' if options is JPEG_2000 else 'tif'}"
            write(file, [left.pop(band)], like, int(metres[:2]) // 10, options=options)
    return product


def serve():
    server = Path(__file__).parents[1] / "tests/geo/products/server.py"
    process = subprocess.Popen([sys.executable, server, work], stdout=subprocess.PIPE, text=True)
    return process, f"http://127.0.0.1:{process.stdout.readline().strip()}"


def years(model):
    for year in (2020, 2021, 2023, 2025):
        _, result = predict(model, stacks / f"{year}.tif")
        with rasterio.open(stacks / f"mangrove-{year}.tif") as raster:
            ours, truth = mapped() == 1, raster.read(1) == 1
        iou, bias = (ours & truth).sum() / (ours | truth).sum(), ours.sum() / truth.sum() - 1
        cloud = result["unobserved"]["cloud_hectares"]
        print(f"{year}: IoU {iou:.3f}, area {bias:+.1%}, {cloud:.0f} ha of cloud, {result['check']['verdict']}")


def forms(model):
    with rasterio.open(stacks / "2023.tif") as like:
        planes = like.read()
    bands, (server, url) = dict(zip(SIX, planes, strict=True)), serve()
    for band, plane in bands.items():
        write(work / f"bands/T17MNS_2023_{band}.tif", [plane], like)
    rasterio.shutil.copy(stacks / "2023.tif", work / "cog.tif", driver="COG")
    images = {
        "the stack": stacks / "2023.tif",
        "a product": write_product("small", bands, like, JPEG_2000),
        "band files that declare nothing": work / "bands",
        "float reflectance": write(
            work / "float.tif", (planes / np.float32(10_000) - np.float32(0.1)), like, names=SIX
        ),
        "a URL": f"{url}/cog.tif",
    }
    areas = {name: predict(model, image) and int((mapped() == 1).sum()) for name, image in images.items()}
    server.kill()
    for name, area in areas.items():
        print(f"2023 from {name}: {area:,} px, {area / areas['the stack'] - 1:+.2%}")


def write_whole():
    """In a process of its own, as a child's peak memory starts from its parent's."""
    with rasterio.open(stacks / "2020.tif") as like:
        planes = like.read() + np.uint16(1000)
    planes[4:] = planes[4:, ::2, ::2].repeat(2, 1).repeat(2, 2)
    coarse = planes[:4, ::2, ::2].repeat(2, 1).repeat(2, 2)
    small = {band: (coarse if band[2] in "567A" else planes)[source] for band, source in TEN.items()}
    write(work / "ten.tif", list(small.values()), like, names=list(TEN), storage=(1e-4, -0.1))
    bands = {band: np.pad(plane, (0, SIDE_PX - len(plane)), "symmetric") for band, plane in small.items()}
    stack = write(work / "whole.tif", list(bands.values()), like, names=list(TEN), storage=(1e-4, -0.1))
    with rasterio.open(stack, "r+") as raster:
        raster.build_overviews([8, 32])
    write_product("geotiff", bands, like, GEOTIFF)
    write_product("jpeg2000", bands, like, JPEG_2000)
    left, top = like.transform @ (4321, 5432)
    corners = [(left + 10 * x, top - 10 * y) for x, y in ((0, 0), (1098, 0), (1098, 1098), (0, 1098), (0, 0))]
    crs = {"type": "name", "properties": {"name": like.crs.to_string()}}
    (work / "aoi.geojson").write_text(json.dumps({"type": "Polygon", "coordinates": [corners], "crs": crs}))


def whole():
    if not (work / "aoi.geojson").exists():
        measure(sys.executable, __file__, stacks, products, work, "write")
    model = train("ten-bands", work / "ten.tif", "--steps", 150)
    for name in ("whole.tif", "geotiff.SAFE", "jpeg2000.SAFE"):
        run, result = predict(model, work / name)
        print(f"{name}: {run.seconds:.1f} s, {run.peak_mb:.0f} MB, {result['stage_seconds']}", flush=True)
    (work / "served").write_text("")
    server, url = serve()
    predict(model, f"{url}/whole.tif", "--aoi", work / "aoi.geojson")
    server.kill()
    share = sum(map(int, (work / "served").read_text().split())) / (work / "whole.tif").stat().st_size
    print(f"1% of the ground by URL: {share:.1%} of the bytes")


for part in parts:
    if part in ("whole", "write"):
        whole() if part == "whole" else write_whole()
    else:
        (years if part == "years" else forms)(train("model", stacks / "2020.tif", "--minutes", 2))
