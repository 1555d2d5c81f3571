"""Maps as other tools deliver them: with names of their own kind, in several files, or with a world file."""

import numpy as np
import pyogrio
import pyproj
import pytest
import rasterio.shutil
import shapely
from affine import Affine
from PIL import Image

import raftmap
from raftmap.geo.imagery.mosaic import Mosaic
from tests.analysis.maps import TEN_METRES, blocks, load_features, save_features, save_map

RAFTS = blocks((20, 20), (2, 2, 6, 10), (12, 12, 16, 14))


def with_categories(path, pixels, names):
    inner = "".join(f"<Category>{name}</Category>" for name in names)
    return with_notes(path, pixels, f"<CategoryNames>{inner}</CategoryNames>")


def with_notes(path, pixels, notes):
    text = f'<PAMDataset><PAMRasterBand band="1">{notes}</PAMRasterBand></PAMDataset>'
    save_map(path, pixels, None, nodata=None).with_name(f"{path.name}.aux.xml").write_text(text, encoding="utf-8")
    return path


def with_table(path, pixels, names):
    columns = [("Value", 0, 5), ("Remark", 2, 0), ("Kind", 2, 2)]
    fields = "".join(
        f'<FieldDefn index="{index}"><Name>{name}</Name><Type>{kind}</Type><Usage>{usage}</Usage></FieldDefn>'
        for index, (name, kind, usage) in enumerate(columns)
    )
    rows = "".join(f'<Row index="{i}"><F>{i}</F><F>x</F><F>{name}</F></Row>' for i, name in enumerate(names))
    return with_notes(path, pixels, f"<GDALRasterAttributeTable>{fields}{rows}</GDALRasterAttributeTable>")


def with_dbf(path, pixels, names, values=None):
    columns = [np.array(values or range(len(names)))[::-1].copy(), np.array(names[::-1], object)]
    pyogrio.raw.write(f"{path}.vat.dbf", None, columns, ["Value", "Class_name"], driver="ESRI Shapefile")
    return save_map(path, pixels, None, nodata=None)


def as_envi(path, pixels, names):
    rasterio.shutil.copy(with_categories(path, pixels, names), path.with_suffix(".dat"), driver="ENVI")
    return path.with_suffix(".dat")


@pytest.mark.parametrize("save", [with_categories, with_table, with_dbf, as_envi])
def test_dates_that_number_their_classes_differently_are_matched_by_name(tmp_path, save):
    before, after = (
        save(tmp_path / "a.tif", RAFTS, ["water", "raft"]),
        save(tmp_path / "b.tif", 1 - RAFTS, ["raft", "water"]),
    )
    raft = raftmap.measure_change(before, after, tmp_path / "c.tif").classes["raft"]
    assert (raft.before_hectares, raft.after_hectares, raft.gain_hectares) == pytest.approx((0.4, 0.4, 0))


def test_a_named_255_is_a_class_and_an_unnamed_0_the_background(tmp_path):
    areas = raftmap.measure_area(with_dbf(tmp_path / "a.tif", RAFTS * 255, ["蚝排"], [255]), count_objects=True)
    assert {name: (own.pixels, own.objects) for name, own in areas.classes.items()} == {
        "0": (360, None),
        "蚝排": (40, 2),
    }


def split(folder, pixels, **options):
    """Three quarters of a map, with a raft across their seams."""
    folder.mkdir()
    for left, top in ((0, 0), (10, 0), (0, 10)):
        transform = TEN_METRES @ Affine.translation(left, top)
        save_map(folder / f"{top}-{left}.tif", pixels[top : top + 10, left : left + 10], transform=transform, **options)
    return folder


@pytest.mark.parametrize("options", [{}, {"names": None, "nodata": None}])
def test_a_folder_of_parts_is_one_map_in_every_command(cli, tmp_path, options):
    pixels = blocks((20, 20), (7, 2, 13, 5), (2, 8, 4, 12))
    parts, whole = split(tmp_path / "parts", pixels, **options), save_map(tmp_path / "whole.tif", pixels, **options)
    areas = raftmap.measure_area(parts, count_objects=True)
    name, raft = list(areas.classes.items())[1]
    assert (raft.hectares, raft.objects, areas.coverage.observed_share) == pytest.approx((0.26, 2, 0.75))
    assert raftmap.extract_polygons(parts, tmp_path / "p.gpkg").classes[name].objects == 2
    change = raftmap.measure_change(whole, parts, tmp_path / "c.tif")
    assert (change.classes[name].loss_hectares, change.unobserved_hectares) == pytest.approx((0, 1))
    assert raftmap.assess_map(parts, whole).accuracy == 1
    assert raftmap.draw_sample(parts, tmp_path / "s.gpkg", count=20).points == 20
    assert cli("report", parts, "-o", tmp_path / "r.html").status == 0
    assert "replace the input" in cli("change", parts, whole, "-o", parts / "0-0.tif", "--overwrite").error


@pytest.mark.parametrize(
    ("cause", "options"),
    [
        ("as two dates would", {}),
        ("another grid", {"transform": Affine(10, 0, 105, 0, -10, -100)}),
        ("another CRS", {"crs": "EPSG:32649"}),
        ("calls the value 1", {"transform": Affine(10, 0, 100, 0, -10, -100), "names": ["background", "cage"]}),
    ],
)
def test_files_that_are_not_parts_of_one_map_are_refused(cli, tmp_path, cause, options):
    save_map(split(tmp_path / "parts", RAFTS) / "other.tif", RAFTS[:10, :10], **options)
    assert cause in cli("area", tmp_path / "parts").error


def test_a_prj_beside_a_world_file_is_the_crs(cli, tmp_path):
    Image.fromarray(RAFTS).save(path := tmp_path / "ortho.tif")
    (tmp_path / "ortho.tfw").write_text("10\n0\n0\n-10\n500005\n2399995\n")
    assert "no CRS" in cli("polygons", path, "-o", tmp_path / "p.geojson").error
    (tmp_path / "ortho.prj").write_text(pyproj.CRS(32649).to_wkt("WKT1_ESRI"))
    with Mosaic.open(path) as imagery:
        assert imagery.grid.crs.to_epsg() == 32649
    west = save_features(tmp_path / "z.gpkg", [shapely.box(110.9, 21, 111.001, 22)], "EPSG:4326", name=["west"])
    areas = raftmap.measure_area(path, zones=west)
    assert (areas.classes["1"].hectares, areas.zones["west"]["1"].pixels) == pytest.approx((0.4 / 0.9996**2, 32))
    raftmap.extract_polygons(path, tmp_path / "p.geojson")
    assert shapely.total_bounds(load_features(tmp_path / "p.geojson")[0]) == pytest.approx([111, 21.7] * 2, abs=0.01)
    finer = save_map(tmp_path / "f.tif", RAFTS.repeat(2, 0), None, "EPSG:32649", Affine(10, 0, 500000, 0, -5, 2400000))
    assert raftmap.assess_map(finer, path).accuracy == 1
    (tmp_path / "ortho.prj").write_text("nonsense")
    assert "does not hold a CRS" in cli("area", path).error
