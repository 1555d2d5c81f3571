"""`demo`: a whole study of a synthetic bay at two dates."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyproj
import shapely
from PIL import Image, ImageDraw, ImageFont
from rasterio import features as raster_features
from shapely import affinity

from raftmap import settings
from raftmap.analysis.area import measure_area
from raftmap.analysis.change import measure_change
from raftmap.analysis.polygons import extract_polygons
from raftmap.analysis.report.report import write_report
from raftmap.analysis.series import measure_series
from raftmap.chips.slice import slice_mosaic
from raftmap.classes import IGNORE, ClassTable
from raftmap.data.prepare.prepare import prepare_dataset
from raftmap.demo.bay import CRS, TRANSFORM, Bay, Sky
from raftmap.files.outputs import FolderOutput
from raftmap.files.paths import PathLike
from raftmap.geo.imagery.display import overlay
from raftmap.geo.rasters import open_raster
from raftmap.inference.predict import predict
from raftmap.networks.export import export_model
from raftmap.progress import log
from raftmap.results import Result
from raftmap.training.deeplab.train import train_deeplab
from raftmap.training.mlc import train_mlc

_YEARS = {"2011": slice(0, 7), "2019": slice(1, None)}
"""The farms of each date: one closes, and many open."""
_METHODS = {"deeplab": "DeepLab v3+", "mlc": "Maximum likelihood"}
_SUMMARY = "demo.json"


@dataclass(frozen=True)
class Demo(Result):
    """What the demonstration found."""

    output: Path
    hectares: dict[str, dict[str, float]]
    """Of rafts that cloud does not hide, by year, for `true`, `deeplab` and `mlc`."""
    picture: Path
    report: Path

    def to_json(self) -> dict[str, Any]:
        """The result as the command prints it."""
        return {key: str(value) if isinstance(value, Path) else value for key, value in asdict(self).items()}


def run_demo(
    output: PathLike = "raftmap-demo",
    *,
    minutes: float = settings.DEMO_MINUTES,
    weights: PathLike = "imagenet",
    size: tuple[int, int] = (2400, 1600),
    overwrite: bool = False,
) -> Demo:
    """Train on one synthetic bay, map another at two dates in other light, and compare with the true hectares.

    Args:
        output: The folder for every step's files.
        minutes: DeepLab's fitting budget.
        weights: As in `train_deeplab`.
        size: The bays' width and height in pixels.
        overwrite: Whether an earlier demonstration may be replaced.
    """
    output, random = Path(output), np.random.default_rng(7)
    with FolderOutput(output, _SUMMARY, overwrite=overwrite) as study:
        folder = study.draft
        log.info("Drawing and labelling a synthetic bay to train on")
        _label_a_bay(folder, size, random)
        prepare_dataset(folder / "chips", folder / "dataset")
        train_deeplab(folder / "dataset", folder / "deeplab", minutes=minutes, weights=weights)
        # With equal priors, the water inside the rafts would make the whole sea raft.
        train_mlc(folder / "dataset", folder / "mlc", priors="labels")
        export_model(folder / "deeplab", folder / "savedmodel")

        bay, hectares = Bay.generate(*size, random), {}
        cloud = (0.72 * bay.width, 0.3 * bay.height, 0.12 * bay.height)
        skies = {"2011": Sky((1.25, 1.1, 0.85), haze=0.08), "2019": Sky((0.85, 0.95, 1.1), haze=0.3, cloud=cloud)}
        for year, farms in _YEARS.items():
            log.info("Mapping another synthetic bay in %s", year)
            rafts, image = bay.rafts(farms, random), folder / f"bay-{year}.tif"
            bay.photograph(rafts, image, random, skies[year])
            _write_polygons(folder / f"true-{year}.geojson", rafts, "label", ["raft"] * len(rafts))
            found = {}
            for method in _METHODS:
                # Forced, to show what maximum likelihood makes of other colours even if they mislead it.
                mapped = predict(folder / method, image, folder / f"{method}-{year}.tif", force=True).output
                found[method] = measure_area(mapped).classes["raft"].hectares or 0.0
            hectares[year] = {"true": _observed_hectares(rafts, folder / f"deeplab-{year}.tif")} | found
        _analyse(folder, bay)
        _draw_comparison(folder, hectares["2019"])
        (folder / _SUMMARY).write_text(
            json.dumps({"synthetic": True, "hectares": hectares}, indent=2), encoding="utf-8"
        )
    return Demo(output, hectares, output / "comparison.png", output / "report.html")


def _label_a_bay(folder: Path, size: tuple[int, int], random: np.random.Generator) -> None:
    """Slice a bay into chips, and write beside each the Labelme file that an analyst would draw."""
    bay = Bay.generate(*size, random)
    rafts = bay.rafts(slice(None), random)
    bay.photograph(rafts, folder / "training-bay.tif", random)
    chips = slice_mosaic(folder / "training-bay.tif", folder / "chips", size=(400, 400)).chips
    images = {image.stem: image for image in (folder / "chips").iterdir()}
    for chip in chips:
        left, top, width, height = chip.window.flatten()
        parts = (affinity.translate(raft, -left, -top) & shapely.box(0, 0, width, height) for raft in rafts)
        shapes = [
            {"label": "raft", "shape_type": "polygon", "points": part.exterior.coords[:-1]}
            for part in parts
            if part.area
        ]
        image = images[chip.name]
        document: dict[str, Any] = {
            "version": "5.5.0",
            "flags": {},
            "shapes": shapes,
            "imagePath": image.name,
            "imageData": None,
        }
        document |= {"imageHeight": height, "imageWidth": width}
        image.with_suffix(".json").write_text(json.dumps(document), encoding="utf-8")


def _analyse(folder: Path, bay: Bay) -> None:
    before, after, zones = folder / "deeplab-2011.tif", folder / "deeplab-2019.tif", folder / "zones.geojson"
    halves = [shapely.box(0, top, bay.width * 0.8, top + bay.height / 2) for top in (0, bay.height / 2)]
    _write_polygons(zones, halves, "name", ["North lease", "South lease"])
    measure_area(after, folder / "areas-2019.csv", zones=zones, zone_field="name")
    extract_polygons(after, folder / "rafts-2019.gpkg", zones=zones)
    measure_series([before, after], folder / "ledger.gpkg", zones=zones, tolerance_m=2)
    measure_change(before, after, folder / "change.tif", tolerance_m=2)
    write_report(
        [before, after], folder / "report.html", image=[folder / f"bay-{year}.tif" for year in _YEARS], zones=zones,
        reference=folder / "true-2019.geojson", tolerance_m=2, title="Rafts in a synthetic bay, 2011 to 2019",
    )  # fmt: skip


def _observed_hectares(rafts: list[shapely.Polygon], mapped: Path) -> float:
    """The true area of the rafts, less what cloud hid from the map."""
    with open_raster(mapped) as raster:
        hidden = raster.read(1) == IGNORE
    outlines = raster_features.shapes(hidden.astype(np.uint8), hidden)
    clouds = shapely.union_all([shapely.geometry.shape(part) for part, _ in outlines])
    seen, ellipsoid = _in_degrees([raft - clouds for raft in rafts]), pyproj.Geod(ellps="WGS84")
    return sum(abs(ellipsoid.geometry_area_perimeter(raft)[0]) for raft in seen if raft.area) / 10_000


def _in_degrees(polygons: list[shapely.Polygon]) -> list[shapely.Polygon]:
    to_degrees = pyproj.Transformer.from_crs(CRS, "EPSG:4326", always_xy=True).transform
    return list(shapely.transform(polygons, lambda xy: np.column_stack(to_degrees(*(TRANSFORM @ tuple(xy.T))))))


def _write_polygons(path: Path, polygons: list[shapely.Polygon], field: str, values: list[str]) -> None:
    """Write polygons in pixel coordinates as GeoJSON."""
    features = [
        {"type": "Feature", "properties": {field: value}, "geometry": shape.__geo_interface__}
        for shape, value in zip(_in_degrees(polygons), values, strict=True)
    ]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}), encoding="utf-8")


def _draw_comparison(folder: Path, hectares: dict[str, float]) -> None:
    """The later image, and each method's map over it."""
    with open_raster(folder / "bay-2019.tif") as raster:
        rgb = raster.read().transpose(1, 2, 0)
    panels = {f"Synthetic bay, 2019: {hectares['true']:.2f} ha of rafts clear of the cloud": rgb}
    for method, title in _METHODS.items():
        with open_raster(folder / f"{method}-2019.tif") as raster:
            drawn = overlay(rgb, raster.read(1), ClassTable.from_names(["background", "raft"]))
        panels[f"{title}: {hectares[method]:.2f} ha"] = drawn
    width, height, band = 800, 800 * rgb.shape[0] // rgb.shape[1], 44
    sheet = Image.new("RGB", (len(panels) * (width + 8) - 8, height + band), "white")
    for index, (title, pixels) in enumerate(panels.items()):
        sheet.paste(Image.fromarray(pixels).resize((width, height)), (index * (width + 8), band))
        ImageDraw.Draw(sheet).text((index * (width + 8) + 6, 8), title, "black", ImageFont.load_default(26))
    sheet.save(folder / "comparison.png")
