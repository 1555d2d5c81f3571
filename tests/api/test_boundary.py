import inspect
import json
import pickle
import shutil
import tempfile
from dataclasses import replace

import geopandas
import numpy as np
import pandas as pd
import pyproj
import pytest
import rasterio
import shapely
from rasterio.vrt import WarpedVRT

import raftmap
from raftmap.api.keywords import FUNCTIONS, in_keywords
from raftmap.bundle import Bundle
from raftmap.cli.stages import STAGE_OF
from tests.analysis.maps import EQUAL_AREA, blocks, box, load_features, save_map
from tests.scenes import UTM, draw, iou, read_band, run_python, write_raster

PIXELS = blocks((40, 60), (5, 5, 15, 15), (35, 20, 55, 30))
WEST, EAST = box(0, 0, 30, 40), box(30, 0, 60, 40)


def in_degrees(shape):
    return shapely.transform(
        shape, pyproj.Transformer.from_crs(EQUAL_AREA, 4326, always_xy=True).transform, interleaved=False
    )


def collection(shapes, **members):
    features = [
        {"type": "Feature", "properties": {"name": name}, "geometry": shape.__geo_interface__}
        for name, shape in shapes.items()
    ]
    return {"type": "FeatureCollection", "features": features, **members}


FRAME = geopandas.GeoDataFrame(
    {"name": ["west", "东"], "fid": [1, 1], "n": [None, 2]}, geometry=[WEST, EAST], crs=EQUAL_AREA
)


@pytest.fixture
def mapped(tmp_path):
    return save_map(tmp_path / "map.tif", PIXELS)


@pytest.mark.parametrize(
    "zones",
    [
        FRAME,
        FRAME.to_crs(3857).rename_geometry("outline").assign(centre=FRAME.centroid),
        FRAME.dissolve("name"),
        FRAME.set_index("name").geometry,
        {"west": WEST, "东": [EAST]},
        collection({"west": in_degrees(WEST), "东": in_degrees(EAST)}),
        collection({"west": in_degrees(WEST), "东": in_degrees(EAST)})["features"],
        collection({"west": WEST, "东": EAST}, crs={"type": "name", "properties": {"name": EQUAL_AREA}}),
    ],
)
def test_zones_may_be_objects(mapped, zones):
    rows = pd.DataFrame(raftmap.measure_area(mapped, zones=zones, zone_field="name").rows())
    assert rows[rows["class"] == "raft"].set_index("zone").hectares.to_dict() == pytest.approx({"west": 1, "东": 2})


def test_bare_shapes_are_in_the_rasters_crs_and_geojson_in_degrees(tmp_path):
    mapped = save_map(tmp_path / "utm.tif", PIXELS, **UTM)
    half = shapely.box(*UTM["transform"] @ (0, 40), *UTM["transform"] @ (30, 0))
    degrees = geopandas.GeoSeries([half], crs=UTM["crs"]).to_crs(4326)[0]
    for aoi in (half, [half], half.__geo_interface__, degrees.__geo_interface__):
        areas = raftmap.measure_area(mapped, aoi=aoi)
        assert areas.classes["raft"].pixels == 100
        assert any(note.startswith("`aoi` states no CRS") for note in areas.notes) == (aoi != degrees.__geo_interface__)
    with pytest.raises(raftmap.RaftmapError, match=r"`aoi` does not overlap.*no CRS"):
        raftmap.measure_area(mapped, aoi=degrees)


def test_a_series_gives_rows_by_date_and_zone(mapped, tmp_path):
    later = save_map(tmp_path / "later.tif", PIXELS | blocks((40, 60), (5, 25, 25, 35)))
    series = raftmap.measure_series({2011: mapped, 2019: later}.values(), zones=FRAME, zone_field="name", align=False)
    rows = pd.DataFrame(series.rows()).query("`class` == 'raft'").set_index(["date", "zone"])
    assert rows.hectares.to_dict() == pytest.approx(
        {("map", "west"): 1, ("map", "东"): 2, ("later", "west"): 3, ("later", "东"): 2}
    )
    assert [row["objects"] for row in series.rows("dates") if row["class"] == "raft"] == [2, 3]
    assert [(row["class"], row["new"]) for row in series.rows("ledger")] == [("raft", 1)]
    with pytest.raises(raftmap.RaftmapError, match="no table 'x'; it has dates, "):
        series.rows("x")


def test_a_map_may_be_an_open_dataset_and_is_taken_as_it_is_shown(mapped, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(scratch := tmp_path / "temporary"))
    scratch.mkdir()
    with rasterio.open(mapped) as raster, rasterio.MemoryFile(mapped.read_bytes()) as memory, memory.open() as held:
        for dataset in (raster, held):
            assert raftmap.measure_area(dataset).classes["raft"].hectares == pytest.approx(3)
        with WarpedVRT(raster, width=30, height=40, transform=raster.transform) as west:
            assert raftmap.measure_area(west).classes["raft"].hectares == pytest.approx(1)
    with pytest.raises(raftmap.RaftmapError, match="`map_path` has been closed"):
        raftmap.measure_area(held)
    with rasterio.open(mapped, "r+") as edited:
        edited.write(np.ones((1, 40, 60), np.uint8))
        assert raftmap.measure_area(edited).classes["raft"].hectares == pytest.approx(24)
    assert not list(scratch.iterdir())


def test_a_study_chains_its_results(tmp_path):
    pixels, truth, boxes = draw(3, 200, 200)
    shapes = [shapely.box(*UTM["transform"] @ (x0, y1), *UTM["transform"] @ (x1, y0)) for x0, y0, x1, y1 in boxes]
    with rasterio.open(write_raster(tmp_path / "bay.tif", pixels)) as image:
        labels = {"labels": {"raft": shapes}, "image": image, "aoi": shapely.box(*image.bounds)}
        with raftmap.open_dataset(labels.pop("labels"), **labels) as dataset:
            assert dataset.classes.names == ("background", "raft")
        prepared = raftmap.prepare_dataset({"raft": shapes}, tmp_path / "dataset", **labels)
        model = raftmap.train_mlc(prepared, tmp_path / "model")
        mapped = raftmap.predict(model, [image], tmp_path / "map.tif", precision="float32")
    assert (read_band(mapped.output) == truth).all()
    polygons = raftmap.extract_polygons(mapped, tmp_path / "rafts.gpkg")
    assert raftmap.assess_map(mapped, polygons).classes["raft"].iou == 1
    change = raftmap.measure_change(mapped, mapped, tmp_path / "change.tif")
    assert raftmap.measure_area(change).classes["raft"].pixels == truth.sum()
    with pytest.raises(raftmap.RaftmapError, match="wrote no file"):
        raftmap.measure_area(raftmap.measure_change(mapped, mapped))

    sample = raftmap.draw_sample(mapped, tmp_path / "points.gpkg", count=30)
    points, fields, _ = load_features(sample.output)
    x, y = shapely.get_coordinates(points).T
    table = pd.DataFrame(fields | {"x": x, "y": y, "label": shapely.contains_xy(shapely.union_all(shapes), x, y) * 1})
    assert raftmap.assess_map(mapped, table).accuracy == 1
    places = raftmap.suggest_marks(model, tmp_path / "bay.tif", tmp_path / "next.gpkg", count=1)
    assert [row["id"] for row in places.rows()] == load_features(places.output)[1]["id"].tolist()
    results = places, prepared, model, mapped, polygons, change, sample, raftmap.evaluate(model, prepared)
    for result in (
        *results,
        raftmap.measure_series([mapped, change]),
        raftmap.write_report(mapped, tmp_path / "r.html"),
    ):
        assert type(result) is getattr(raftmap, type(result).__name__)
        assert "<table" in result._repr_html_()
        assert not any(isinstance(value, dict | list) for row in result.rows() for value in row.values())


def test_users_names_stay_text_in_tables_and_rows(tmp_path):
    mapped = save_map(tmp_path / "map.tif", PIXELS, ("classes", "<script>"))
    areas = raftmap.measure_area(mapped, zones={"classes": WEST, "<b>": EAST})
    assert not {"<script>", "<b>"} & set(areas._repr_html_().replace(">", "> ").replace("<p> <b>", "").split())
    assert [(row["zone"], row["class"], row["pixels"]) for row in areas.rows() if row["zone"] == "classes"] == [
        ("classes", "classes", 1100), ("classes", "<script>", 100),
    ]  # fmt: skip
    assert [row["pixels"] for row in areas.rows("classes")] == [2100, 300]


def test_errors_name_keywords_in_python_and_flags_in_the_command(mapped, tmp_path, cli):
    raftmap.measure_area(mapped, table := tmp_path / "a --overwrite.csv")
    raftmap.measure_area(mapped, plain := tmp_path / "a.csv")
    assert "pass --overwrite to" in cli("area", mapped, "-o", plain).error
    for keywords, message in (
        ({"output": plain}, "pass overwrite=True to replace it"),
        ({"output": table}, "a --overwrite.csv already exists"),
        ({"pixel_size_m": -1}, "pixel_size_m=-1 is not a size"),
        ({"pixel_size_m": 2}, "drop `pixel_size_m`."),
        ({"zones": FRAME, "zone_field": "x"}, "`zones` has no field 'x'"),
        ({"zones": FRAME[:0]}, "`zones` holds no shapes"),
        ({"aoi": {"type": "Polygon"}}, "`aoi` cannot be read as shapes"),
        ({"aoi": (0, 0, 10, 10)}, "`aoi` cannot be read as shapes"),
        ({"aoi": [WEST, EAST.__geo_interface__]}, "mixes shapely"),
        ({"aoi": ["a.gpkg", "b.gpkg"]}, "`aoi` takes one file"),
        ({"aoi": PIXELS}, "no place on the ground"),
    ):
        with pytest.raises(raftmap.RaftmapError) as refusal:
            raftmap.measure_area(mapped, **keywords)
        assert message in str(refusal.value)
    with pytest.raises(raftmap.RaftmapError, match="`points` is written to"):
        raftmap.review_points(FRAME, mapped)


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("choose 3 with --bands, as in --bands 1,2,3.", "choose 3 with `bands`, as in bands=[1, 2, 3]."),
        (
            "--force goes on; try --engine openvino or --encoding gbk.",
            'force=True goes on; try engine="openvino" or encoding="gbk".',
        ),
        ("use `assess --sampled-map`, or `raftmap sample`.", "use `assess_map(sampled_map=...)`, or `draw_sample`."),
        ("as with `labelme --flags checked`.", "as with `labelme --flags checked`."),
    ],
)
def test_messages_in_pythons_words(message, expected):
    assert in_keywords(message, inspect.signature(raftmap.predict).parameters) == expected


def test_a_recipe_may_be_a_dict_and_is_checked(labels, tmp_path):
    for recipe, message in (
        ({"fitting": {"batch_size": 0}}, "`recipe`: batch_size is 0"),
        ({"atrous_rates": np.array([99])}, "`recipe`: atrous_rates is 99"),
        ({"epochs": 3}, "no setting 'epochs'"),
    ):
        with pytest.raises(raftmap.RaftmapError, match=message):
            raftmap.train_deeplab(labels, tmp_path / "model", recipe=recipe)
    with pytest.raises(raftmap.RaftmapError, match="`recipe`: head is 'x'"):
        raftmap.train_classifier(labels, tmp_path / "model", recipe={"head": "x"})


def test_predict_image(model, tmp_path):
    with pytest.raises(raftmap.RaftmapError, match="does not know the size"):
        raftmap.Predictor(model).predict_image(draw(5)[0], pixel_size_m=1)
    sized = tmp_path / "sized"
    shutil.copytree(model, sized)
    replace(Bundle.load(sized), pixel_size_m=0.5).save()
    predictor, (pixels, truth, _) = raftmap.Predictor(sized), draw(5, 128, 160)
    labels, confidence = predictor.predict_image(pixels, with_confidence=True)
    assert iou(labels, truth) > 0.8 and 50 <= confidence.min() <= confidence.max() <= 100
    finer = pixels.repeat(4, axis=0).repeat(4, axis=1)
    assert iou(predictor.predict_image(finer, pixel_size_m=0.125)[2::4, 2::4], labels) > 0.95
    masked = np.ma.masked_array(pixels, np.broadcast_to(np.arange(128)[:, None, None] < 9, pixels.shape))
    assert ((predictor.predict_image(masked) == 255) == masked.mask[..., 0]).all()
    for wrong, message in ((pixels.transpose(2, 0, 1), "bands come first"), (pixels[None], "4 dimensions")):
        with pytest.raises(raftmap.RaftmapError, match=message):
            predictor.predict_image(wrong)
    with pytest.raises(raftmap.RaftmapError, match="tile_px=3 is not"):
        raftmap.Predictor(sized, tile_px=3)


def test_help_lists_the_commands_in_the_order_of_a_study(cli):
    assert cli("--version").out == f"raftmap {raftmap.__version__}\n"
    text = cli("--help").out
    places = [text.index(f"\n  {name} ") for name in ("demo", "train", "predict", "area", "sample", "review", "report")]
    assert places == sorted(places) and "3. Measure:" in text
    assert set(STAGE_OF) - {"qgis"} <= set(FUNCTIONS) and set(FUNCTIONS.values()) <= set(raftmap.__all__)


def test_pandas_stays_optional_and_functions_can_be_pickled(mapped):
    assert pickle.loads(pickle.dumps(raftmap.measure_area)) is raftmap.measure_area
    script = (
        "import sys; sys.modules.update(pandas=None, geopandas=None, IPython=None); import json, raftmap, shapely\n"
        "print(json.dumps(raftmap.measure_area(sys.argv[1], zones={'a': shapely.box(0, -400, 300, 0)}).rows()))"
    )
    assert json.loads(run_python("-c", script, mapped).stdout)[1]["pixels"] == 100
