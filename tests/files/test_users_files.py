"""No command takes a user's work, whatever it is called and whether or not --overwrite is given."""

import shutil
import sqlite3
import sys
from contextlib import closing
from xml.etree import ElementTree

import numpy as np
import pyogrio
import pytest
import rasterio
import rasterio.shutil

import raftmap
from raftmap.geo import vector_output
from tests.analysis.maps import blocks, box, load_features, save_features, save_map
from tests.photos import write_classes
from tests.scenes import ROOT, draw, run_python, write_raster

STORED = ROOT / "tests/stored/format1"
SUFFIXES = (
    ".tif .TIF .tiff .tfw .shp .SHP .shx .dbf .DBF .prj .PRJ .cpg .qix .qml .gpkg .geojson .csv .html .png .pb .txt"
)
ENDINGS = (
    ".aux.xml .ovr .msk .partial .partial/notes.txt .partial.npz .bak -wal /notes.txt /model.json /masks/a.png /.mine"
)


@pytest.fixture
def bay(tmp_path):
    return save_map(tmp_path / "bay.tif", blocks((20, 20), (2, 2, 6, 6), (10, 10, 14, 15)))


@pytest.fixture(scope="module")
def commands(mlc, labels, small_recipe, tmp_path_factory):
    """Each command that writes, up to its output's name, and that name."""
    given = tmp_path_factory.mktemp("inputs")
    scene, mapped = write_raster(given / "scene.tif", draw(1)[0]), save_map(given / "map.tif", draw(1)[1])
    photos = write_classes(given / "photos", (6, 6, 6))
    return {
        "slice": ("slice", scene, "--size", 64, "-o", "out"),
        "prepare": ("prepare", labels, "--voc", "-o", "out"),
        "deeplab": ("train", "deeplab", labels, "--recipe", small_recipe, "-o", "out"),
        "mlc": ("train", "mlc", labels, "-o", "out"),
        "classifier": ("train", "classifier", photos, "--backbone", "colour_histogram", "-o", "out"),
        "evaluate": ("evaluate", mlc, labels, "--sheet", "out.png"),
        "predict": ("predict", mlc, scene, "-o", "out.tif"),
        "probabilities": ("predict", mlc, scene, "-o", "out.tiff", "--probabilities", "out.tif"),
        "masks": ("predict", mlc, scene, "-o", "out"),
        "classes": ("predict", STORED / "classifier", photos, "-o", "out.csv"),
        "suggest": ("suggest", STORED / "deeplab", scene, "--count", 1, "-o", "out.gpkg"),
        "area": ("area", mapped, "-o", "out.csv"),
        **{
            f"polygons{s}": ("polygons", mapped, "-o", f"out{s}") for s in (".shp", ".SHP", ".gpkg", ".geojson", ".kml")
        },
        "series": ("series", mapped, mapped, "--table", "out.csv", "-o", "out.gpkg"),
        **{f"sample{s}": ("sample", mapped, "--count", 9, "-o", f"out{s}") for s in (".shp", ".gpkg")},
        "change": ("change", mapped, mapped, "--table", "out.csv", "-o", "out.tif"),
        "report": ("report", mapped, "-o", "out.html"),
        "savedmodel": ("export", mlc, "-o", "out"),
        "frozen": ("export", mlc, "-o", "out.pb"),
        "demo": ("demo", "-o", "out"),
    }


def strew(folder, name, random, share):
    """Put files of a user's under names like the output's, and return their bytes."""
    names = [f"out{suffix}" for suffix in SUFFIXES.split()] + [name + ending for ending in ENDINGS.split()]
    mine = {}
    for file in (folder / like for like in [name, *names] if random.random() < share):
        # What a GIS keeps beside an earlier output describes that file, and goes with it.
        is_cache = file.suffix in (".xml", ".ovr", ".msk", ".qix") and any(
            f.stem == "out" and f not in mine for f in folder.iterdir()
        )
        if not (file.is_dir() or is_cache or any(parent.is_file() for parent in file.parents)):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(mine.setdefault(file, random.bytes(200)))
    return {file: file.read_bytes() for file in mine}


SLOW = ("deeplab", "mlc", "classifier", "savedmodel", "demo")


def test_every_writing_command_leaves_files_of_like_names_unchanged(cli, commands, tmp_path, monkeypatch):
    """The slow commands have a user's file in the way from the start, and share the rest with the quick ones."""
    random, outcomes = np.random.default_rng(0), {name: set() for name in commands}
    for name, (*command, output) in commands.items():
        for trial, share in enumerate((0.2, 0.5, 1) if name in SLOW else (0.03, 0.1, 0.3, 1)):
            (folder := tmp_path / f"{name}{trial}").mkdir()
            monkeypatch.chdir(folder)
            if name not in SLOW and trial % 2:
                assert cli(*command, output).status == 0
            mine = strew(folder, output, random, share)
            if name in SLOW and not (folder / output).exists():
                (folder / output).mkdir()
                (folder / output / "a.json").write_bytes(mine.setdefault(folder / output / "a.json", b"{}"))
            for flags in ((), ("--overwrite",)):
                run = cli(*command, output, *flags)
                outcomes[name].add(run.status and run.error and 1)
                assert {file: file.read_bytes() for file in mine} == mine, (name, run.err)
                assert not list(folder.rglob(".raftmap-*"))
    assert all(1 in seen for seen in outcomes.values())
    assert sum(0 in seen for seen in outcomes.values()) > len(commands) / 2


def label(points, field="label"):
    geometries, fields, crs = load_features(points)
    fields.pop("label")
    save_features(points, geometries, crs, **fields, **{field: ["raft"] * len(geometries)})


def test_only_our_layer_of_a_geopackage_is_replaced(cli, bay, tmp_path):
    study = save_features(tmp_path / "study.gpkg", [box(0, 0, 5, 5)], options={"layer": "leases"}, name=["A"])
    assert "--overwrite" in cli("polygons", bay, "-o", study).error
    for least_m2, count in ((0, 2), (1700, 1)):
        assert cli("polygons", bay, "-o", study, "--overwrite", "--min-area", least_m2).status == 0
        assert pyogrio.read_info(study, layer="study")["features"] == count
    assert cli("sample", bay, "-o", f"{study}|layername=points", "--count", 9, "--overwrite").status == 0
    assert sorted(pyogrio.list_layers(study)[:, 0]) == ["layer_styles", "leases", "points", "study"]
    assert pyogrio.raw.read(study, layer="leases")[3][0].tolist() == ["A"]
    assert pyogrio.read_info(study, layer="layer_styles")["features"] == 2
    assert "not as raftmap wrote it" in cli("polygons", bay, "-o", f"{study}|layername=LEASES", "--overwrite").error


def test_a_style_that_the_user_saved_in_a_geopackage_stays_the_default(cli, bay, tmp_path):
    cli("polygons", bay, "-o", rafts := tmp_path / "rafts.gpkg")
    with closing(sqlite3.connect(rafts)) as database, database:
        database.execute("UPDATE layer_styles SET styleQML = 'mine'")
    assert cli("polygons", bay, "-o", rafts, "--overwrite").status == 0
    _, _, _, (styles, default) = pyogrio.raw.read(rafts, layer="layer_styles", columns=["styleQML", "useAsDefault"])
    assert styles[default].tolist() == ["mine"]


@pytest.mark.parametrize("suffix", [".gpkg", ".shp", ".geojson"])
@pytest.mark.parametrize("field", ["label", "LABEL", "truth"])
def test_labelled_points_are_never_replaced(cli, bay, tmp_path, suffix, field):
    points = tmp_path / f"points{suffix}"
    for _ in range(2):
        assert cli("sample", bay, "-o", points, "--count", 9, "--overwrite").status == 0
    label(points, field)
    for command in ("sample", "polygons"):
        assert "not as raftmap wrote it" in cli(command, bay, "-o", points, "--overwrite").error
    assert load_features(points)[1][field].tolist() == ["raft"] * 9


def test_the_source_of_a_vrt_is_an_input(cli, bay, tmp_path):
    raftmap.measure_change(bay, bay, ours := tmp_path / "a.tif")
    rasterio.shutil.copy(ours, tmp_path / "inner.vrt", driver="VRT")
    (tmp_path / "a.vrt").write_text((tmp_path / "inner.vrt").read_text().replace(">a.tif<", ">inner.vrt<"))
    assert "replace the input" in cli("change", tmp_path / "a.vrt", bay, "-o", ours, "--overwrite").error


def test_a_mask_is_no_place_for_the_sheet(cli, mlc, tmp_path):
    write_raster(scene := tmp_path / "a.tif", draw(1)[0])
    raftmap.predict(mlc, scene, data := tmp_path / "data")
    shutil.move(data / "overlays", data / "images")
    assert "not as raftmap" in cli("evaluate", mlc, data, "--sheet", data / "masks/a.png", "--overwrite").error


def test_the_mosaic_that_chips_name_outlives_the_dataset_that_it_lies_in(cli, labels, tmp_path):
    raftmap.prepare_dataset(labels, dataset := tmp_path / "dataset")
    raftmap.slice_mosaic(mosaic := write_raster(dataset / "bay.tif", draw(1)[0]), tmp_path / "chips")
    assert "bay.tif already exists" in cli("prepare", tmp_path / "chips", "-o", dataset, "--overwrite").error
    assert mosaic.exists()


@pytest.mark.parametrize("part", ["t.dbf", "t.prj", "t.SHX"])
def test_a_shapefile_takes_no_part_of_another(cli, bay, tmp_path, part):
    (tmp_path / part).write_text("mine")
    assert f"{part} already exists" in cli("polygons", bay, "-o", tmp_path / "t.shp").error
    assert (tmp_path / part).read_text() == "mine"


UNDER_EVERY_LIMIT = """
import resource, signal, sys, pyogrio, raftmap
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
bay, output, last = sys.argv[1:]
for limit in range(int(last) // 40, int(last), int(last) // 40):
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, -1))
    try:
        outcome = raftmap.extract_polygons(bay, output, overwrite=True) and "written"
    except raftmap.RaftmapError:
        outcome = "refused"
    resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))
    _, _, shapes, fields = pyogrio.raw.read(output, layer=0)
    print(outcome if len(shapes) == 100 and all(shapes) and fields[1].sum() > 9999 else "damaged")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize(("name", "last_limit"), [("o.shp", 24_000), ("o.gpkg", 200_000)])
def test_a_full_disk_leaves_the_earlier_polygons(tmp_path, name, last_limit):
    bay = save_map(tmp_path / "bay.tif", np.tile(blocks((2, 2), (0, 0, 1, 1)), (10, 10)))
    raftmap.extract_polygons(bay, tmp_path / name)
    process = run_python("-c", UNDER_EVERY_LIMIT, bay, tmp_path / name, last_limit)
    assert set(process.stdout.split()) == {"refused", "written"}, process.stderr[-1000:]


def test_an_index_that_closing_left_empty_is_noticed(cli, bay, tmp_path, monkeypatch):
    def cut_short(path, *arguments, write=pyogrio.raw.write, **options):
        write(path, *arguments, **options)
        path.with_suffix(".shx").write_bytes(b"")

    raftmap.extract_polygons(bay, tmp_path / "o.shp")
    monkeypatch.setattr(vector_output.pyogrio.raw, "write", cut_short)
    assert "could not be written" in cli("polygons", bay, "-o", tmp_path / "o.shp", "--overwrite").error
    assert len(load_features(tmp_path / "o.shp")[0]) == 2


def test_labels_that_are_saved_during_a_second_slice_are_kept(cli, tmp_path, monkeypatch):
    raftmap.slice_mosaic(scene := write_raster(tmp_path / "a.tif", draw(1)[0]), chips := tmp_path / "chips")
    monkeypatch.setattr("raftmap.chips.slice.write_index", lambda *_: (chips / "saved.json").write_text("mine"))
    assert "saved.json already exists" in cli("slice", scene, "-o", chips, "--overwrite").error
    assert (chips / "saved.json").read_text() == "mine"


def test_our_style_is_renewed_and_the_users_is_kept(cli, tmp_path):
    for names in (["background", "raft"], ["background", "ca\x01ge"]):
        bay = save_map(tmp_path / "bay.tif", blocks((4, 4), (0, 0, 2, 2)), names)
        assert cli("polygons", bay, "-o", tmp_path / "a.shp", "--overwrite").status == 0
    (category,) = ElementTree.parse(tmp_path / "a.qml").iter("category")
    assert [category.get("value")] == load_features(tmp_path / "a.shp")[1]["class"].tolist() == ["ca ge"]
    (tmp_path / "a.qml").write_text("mine")
    assert cli("polygons", bay, "-o", tmp_path / "a.shp", "--overwrite").status == 0
    assert (tmp_path / "a.qml").read_text() == "mine"


def test_what_a_gis_noted_of_earlier_probabilities_goes_with_them(mlc, tmp_path):
    scene, chances = write_raster(tmp_path / "a.tif", draw(1)[0]), tmp_path / "chances.tif"
    for deleted in (False, True, False):
        raftmap.predict(mlc, scene, tmp_path / "map.tif", probabilities=chances, overwrite=True)
        assert not list(tmp_path.glob("chances*.xml"))
        with rasterio.open(chances) as raster:
            raster.stats()
        assert list(tmp_path.glob("chances*.xml"))
        if deleted:
            chances.unlink()
