"""The tutorial's study through `qgis_process`, and its outputs as the real QGIS draws them."""

from types import SimpleNamespace

import numpy as np
import pytest
import shapely
from PIL import Image

import raftmap
from raftmap.cli.main import main
from tests.analysis.maps import load_features, save_features
from tests.qgis.running import FOUND, Qgis
from tests.scenes import UTM, draw, iou, read_band, write_raster

pytestmark = [
    pytest.mark.qgis,
    pytest.mark.skipif(not FOUND, reason="the study in QGIS needs qgis_process on the PATH, or RAFTMAP_TEST_QGIS"),
]
SIDE_PX, PIXEL_HA = 400, 0.25 / 10_000
RAFT = [255, 176, 0, 255]


def ground(left, top, right, bottom):
    return shapely.box(*UTM["transform"] @ (left, bottom), *UTM["transform"] @ (right, top))


def pixels_of(points):
    x, y = ~UTM["transform"] @ tuple(shapely.get_coordinates(points).T)
    return y.astype(int), x.astype(int)


@pytest.fixture(scope="module")
def study(tmp_path_factory, small_recipe):
    folder = tmp_path_factory.mktemp("qgis") / "湾 study"
    qgis, results = Qgis(folder), {}
    with pytest.raises(SystemExit, match="0"):
        main(["qgis", "--profile", str(qgis.profile)])
    later, truth, boxes = draw(7, SIDE_PX, SIDE_PX)
    earlier = later.copy()
    earlier[:, 300:] = np.random.default_rng(0).normal([30, 60, 90], 6, (SIDE_PX, 100, 3))
    for year, pixels in ((2011, earlier), (2019, later)):
        write_raster(folder / f"bay-{year}.tif", pixels)
    save_features(folder / "marks.gpkg", [ground(*box) for box in boxes], UTM["crs"], kind=["raft"] * len(boxes))
    save_features(folder / "sea.gpkg", [ground(0, 0, SIDE_PX, 380)], UTM["crs"], name=["sea"])
    halves = [ground(0, 0, 200, SIDE_PX), ground(200, 0, SIDE_PX, SIDE_PX)]
    save_features(folder / "districts.gpkg", halves, UTM["crs"], name=["西", "east"])
    zones = {"ZONES": "districts.gpkg", "ZONE_FIELD": "name"}

    def run(name, **inputs):
        results[name] = qgis.run(name, **inputs)

    run(
        "train",
        DATA="marks.gpkg",
        IMAGE="bay-2019.tif",
        LABEL_FIELD="kind",
        AOI="sea.gpkg",
        RECIPE=str(small_recipe),
        OUTPUT="model",
    )
    west, south, east, north = ground(0, 0, SIDE_PX, 380).bounds
    run(
        "predict",
        MODEL="model",
        INPUT=["bay-2011.tif"],
        EXTENT=f"{west},{east},{south},{north} [{UTM['crs']}]",
        OUTPUT="2011.tif",
    )
    run("predict", MODEL="model", INPUT=["bay-2019.tif"], AOI="sea.gpkg", OUTPUT="2019.tif")
    run("area", MAP="2019.tif", OUTPUT="areas.csv", **zones)
    run("polygons", MAP="2019.tif", MIN_AREA=20, OUTPUT="2019.shp", **zones)
    run("series", MAP=["2011.tif", "2019.tif"], MIN_AREA=20, OUTPUT="ledger.gpkg", TABLE="series.csv", **zones)
    run("suggest", MODEL="model", MOSAIC="bay-2019.tif", COUNT=1, OUTPUT="next.gpkg")
    run("change", BEFORE="2011.tif", AFTER="2019.tif", TOLERANCE=1, OUTPUT="change.tif", **zones)
    run("sample", MAP="2019.tif", COUNT=150, OUTPUT="blank.gpkg")
    shapes, fields, crs = load_features(folder / "blank.gpkg")
    labels = np.array(["background", "raft"])[truth[pixels_of(shapes)]].tolist()
    save_features(folder / "points.gpkg", shapes, crs, **fields | {"label": labels})
    run("assess", MAP="2019.tif", REFERENCE="points.gpkg")
    run(
        "report",
        MAP=["2011.tif", "2019.tif"],
        IMAGE=["bay-2019.tif"],
        REFERENCE="points.gpkg",
        OUTPUT="report.html",
        **zones,
    )

    raftmap.extract_polygons(
        folder / "2019.tif", folder / "rafts.gpkg", min_area_m2=20, zones=folder / "districts.gpkg"
    )
    for suffix in ("geojson", "shp"):
        raftmap.draw_sample(folder / "2019.tif", folder / f"blank-{suffix}.{suffix}", count=150)
    files = ["2019.tif", "change.tif", "2019.shp", "rafts.gpkg", "blank.gpkg", "blank-geojson.geojson", "blank-shp.shp"]
    desktop = qgis.script("in_qgis.py", *files, "ledger.gpkg", "next.gpkg")
    return SimpleNamespace(
        folder=folder, qgis=qgis, truth=truth, desktop=desktop, mapped=read_band(folder / "2019.tif"),
        **{name: outputs["RESULT"] for name, outputs in results.items()},
    )  # fmt: skip


def drawn(study, name):
    return np.asarray(Image.open(study.folder / f"{name}.png").convert("RGBA"))


def test_the_study_finds_the_true_hectares(study):
    assert iou(study.mapped[:380], study.truth[:380]) > 0.8
    assert ((read_band(study.folder / "2011.tif") == 255) == (np.arange(SIDE_PX) >= 380)[:, None]).all()
    assert study.area["zones"]["西"]["raft"]["pixels"] == np.count_nonzero(study.mapped[:, :200] == 1)
    assert study.change["classes"]["raft"]["gain_hectares"] == pytest.approx(
        study.truth[:380, 300:].sum() * PIXEL_HA, rel=0.25
    )
    dates = study.series["dates"]
    assert list(dates) == ["2011", "2019"]
    assert dates["2019"]["classes"]["raft"]["hectares"] == pytest.approx(study.truth[:380].sum() * PIXEL_HA, rel=0.2)
    for name in ("2019.shp", "ledger.gpkg"):
        assert set(load_features(study.folder / name)[1]["zone"]) == {"西", "east"}
    raft = study.assess["classes"]["raft"]
    assert abs(raft["hectares"] - study.truth[:380].sum() * PIXEL_HA) < 2 * raft["hectares_ci95"] + 0.02
    assert "西" in (study.folder / "report.html").read_text(encoding="utf-8")


def test_maps_show_named_classes_over_a_clear_background(study):
    assert study.desktop["legends"]["2019.tif"] == ["background", "raft"]
    picture = drawn(study, "2019.tif")
    assert (picture[study.mapped == 1] == RAFT).all() and not picture[study.mapped != 1, 3].any()

    legend, classes = study.desktop["legends"]["change.tif"], read_band(study.folder / "change.tif")
    assert legend[:4] == ["background", "raft", "raft gain", "raft loss"] and len(legend) <= 5
    picture = drawn(study, "change.tif")
    assert (picture[classes == 2] == [0, 200, 255, 255]).all() and (classes == 2).any()
    assert not picture[np.isin(classes, [0, 255]), 3].any()


@pytest.mark.parametrize("name", ["2019.shp", "rafts.gpkg", "ledger.gpkg"])
def test_polygons_are_tinted_in_their_class_colour(study, name):
    assert study.desktop["legends"][name] == ["raft"]
    picture = drawn(study, name)
    assert iou(picture[..., 3] > 0, study.mapped) > 0.75
    assert np.median(picture[study.mapped == 1], axis=0) == pytest.approx([255, 176, 0, 90], abs=3)


@pytest.mark.parametrize("name", ["blank.gpkg", "blank-geojson.geojson", "blank-shp.shp"])
def test_points_are_visible_and_their_list_of_labels_works(study, name):
    assert study.desktop["legends"][name] == ["to label", "labelled"]
    red = (drawn(study, name) == [255, 60, 60, 255]).all(axis=2)
    rows, columns = pixels_of(load_features(study.folder / "blank.gpkg")[0])
    assert all(red[max(y - 9, 0) : y + 9, max(x - 9, 0) : x + 9].any() for y, x in zip(rows, columns, strict=True))
    assert study.desktop["choices"][name] == ["(not labelled)", "background", "raft", "cannot tell"]
    assert load_features(study.folder / name)[1]["label"][0] == "raft"
    with raftmap.review_points(study.folder / name, study.folder / "bay-2019.tif", browser=False) as review:
        assert review.to_json()["labelled"] == 1


def test_a_suggested_place_is_ringed(study):
    rows, columns = np.nonzero((drawn(study, "next.gpkg") == RAFT).all(axis=2))
    (place,) = study.suggest["places"]
    distances = np.hypot(columns - place["column"], rows - place["row"])
    assert len(distances) and 8 < distances.min() <= distances.max() < 24


def test_open_layers_are_taken_as_they_are_shown_and_results_load_styled(study):
    zones = study.desktop["area"]["result"]["zones"]
    assert list(zones) == ["<b>west"]
    assert zones["<b>west"]["raft"]["pixels"] == np.count_nonzero(study.mapped[:, :200] == 1)
    figures = study.desktop["area"]["figures"]
    assert "&lt;b&gt;west" in figures and f">{zones['<b>west']['raft']['pixels']:,}<" in figures
    assert study.desktop["sample"]["legends"] == [["to label", "labelled"]]
    assert study.desktop["predict"]["legends"] == [["background", "raft"]]
    assert study.desktop["series"]["legends"] == [["raft"]]
    assert list(study.desktop["series"]["result"]["dates"]) == ["2019", "2011"]  # As they were listed.


def test_a_run_shows_progress_and_can_be_cancelled(study):
    cancelled = study.desktop["cancelled"]
    assert 0 < max(cancelled["shares"]) <= 100
    assert cancelled["result"] is None and "Cancelled" in cancelled["log"]
    assert not (study.folder / "never").exists() and not list(study.folder.glob(".raftmap-*"))


def test_faults_are_told_in_the_dialogs_words(study):
    assert "pip install" in study.desktop["missing"]["log"]
    before = (study.folder / "areas.csv").read_bytes()
    refused = study.qgis.attempt("area", MAP="2011.tif", OUTPUT="areas.csv")
    assert refused.returncode and "already exists; pass “Overwrite”" in refused.stderr
    assert (study.folder / "areas.csv").read_bytes() == before
