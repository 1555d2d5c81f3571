import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
import rasterio
import rasterio.shutil
from affine import Affine
from PIL import Image
from rasterio.control import GroundControlPoint
from rasterio.warp import transform_geom
from rio_cogeo import cog_validate

import raftmap
from raftmap.bundle import Bundle
from raftmap.inference.engines.openvino import OpenVinoEngine
from raftmap.inference.mosaic import blocks, run
from raftmap.inference.screening.suitability import Suitability
from raftmap.networks.storage import load_network
from tests.scenes import UTM, draw, iou, read_band, write_raster

PIXELS, TRUTH, _ = draw(99, 650, 1111)


@pytest.fixture
def scene(tmp_path):
    return write_raster(tmp_path / "scene.tif", PIXELS)


@pytest.fixture
def windows(monkeypatch):
    """The shapes that the network is shown for the map."""
    monkeypatch.setattr(run, "check_suitability", lambda *_: Suitability())
    seen, label = [], OpenVinoEngine.label
    monkeypatch.setattr(OpenVinoEngine, "label", lambda s, p, c: seen.append(p.shape[:2]) or label(s, p, c))
    return seen


def mapped(model, source, folder, **options):
    options = {"precision": "float32", "overwrite": True} | options
    return read_band(raftmap.predict(model, source, folder / "map.tif", **options).output)


def test_any_tile_gives_the_map_that_keras_gives_for_the_whole_image(model, scene, tmp_path, windows):
    bundle = Bundle.load(model)
    whole = np.tile(bundle.fill, (656, 1120, 1))
    whole[:650, :1111] = PIXELS
    expected = np.argmax(load_network(bundle)(whole[None].astype(np.float32))[0, :650, :1111], axis=-1)
    assert iou(expected, TRUTH) > 0.85
    for tile, count in ((50, 40), (77, 15), (500, 1)):
        windows.clear()
        assert np.count_nonzero(mapped(model, scene, tmp_path, tile=tile) != expected) <= 2
        assert len(windows) == count
    assert np.count_nonzero(mapped(model, scene, tmp_path, tile=200, engine="tensorflow") != expected) <= 2


def test_the_map_is_a_valid_cog_on_the_grid_of_the_input(mlc, tmp_path, cli):
    turned = UTM["transform"] @ Affine.rotation(20) @ Affine.scale(1, -1.2)
    scene, output = write_raster(tmp_path / "湾 1.tif", PIXELS, transform=turned), tmp_path / "地图.tif"
    assert cli("predict", mlc, scene, "-o", output, "--json").json["pixels"] == TRUTH.size
    assert cog_validate(output, strict=True)[0]
    with rasterio.open(output) as raster:
        assert (raster.transform, raster.crs, raster.nodata, raster.dtypes) == (turned, UTM["crs"], 255, ("uint8",))
        assert json.loads(raster.tags()["CLASS_NAMES"]) == ["background", "raft"]
        assert raster.colormap(1)[1] == (255, 176, 0, 255)
        assert raster.overviews(1)
        assert (raster.read(1) == TRUTH).all()
    assert sorted(tmp_path.iterdir()) == sorted([scene, output, tmp_path / "地图.tif.aux.xml"])


def test_nodata_and_what_is_outside_the_aoi_are_skipped_and_stay_nodata(model, scene, tmp_path, windows):
    full = mapped(model, scene, tmp_path)
    corners = [UTM["transform"] @ xy for xy in ((190, 30), (433, 30), (433, 180), (190, 180), (190, 30))]
    aoi = tmp_path / "aoi.geojson"
    aoi.write_text(json.dumps(transform_geom(UTM["crs"], "EPSG:4326", {"type": "Polygon", "coordinates": [corners]})))
    expected = np.full_like(full, 255)
    expected[30:180, 190:433] = full[30:180, 190:433]
    windows.clear()
    assert (mapped(model, scene, tmp_path, aoi=aoi, tile=50) == expected).all()
    assert len(windows) == 4

    holed = PIXELS.copy()
    holed[:, 330:] = 0
    windows.clear()
    labels = mapped(model, write_raster(tmp_path / "holed.tif", holed, nodata=0), tmp_path, tile=50)
    assert (labels[:, 330:] == 255).all()
    assert iou(labels[:, :330], TRUTH[:, :330]) > 0.85
    assert len(windows) == 15


def test_every_format_of_one_scene_gives_one_map(model, scene, tmp_path, monkeypatch):
    expected = mapped(model, scene, tmp_path)
    lossless = {"quality": 100, "reversible": True}
    for name, driver, options in (
        ("a.vrt", "VRT", {}),
        ("b.jp2", "JP2OpenJPEG", lossless),
        ("c.dat", "ENVI", {}),
        ("d.png", "PNG", {"worldfile": True}),
        ("e.img", "HFA", {}),
        ("f.tif", "GTiff", {"tiled": True, "bigtiff": "yes", "compress": "lzw"}),
    ):
        rasterio.shutil.copy(scene, tmp_path / name, driver=driver, **options)
        assert (mapped(model, tmp_path / name, tmp_path) == expected).all(), name

    (scenes := tmp_path / "scenes").mkdir()
    write_raster(scenes / "west.tif", PIXELS[:, :600])
    write_raster(scenes / "east.tif", PIXELS[:, 550:], transform=UTM["transform"] @ Affine.translation(550, 0))
    assert (mapped(model, scenes, tmp_path) == expected).all()
    monkeypatch.setattr(blocks, "PANEL_PX", 256)
    assert np.count_nonzero(mapped(model, scene, tmp_path, tile=60) != expected) <= 2


@pytest.mark.parametrize("repeat", [(2, 2), (3, 1)])
def test_another_pixel_size_is_resampled_and_mapped_on_its_own_grid(model, scene, tmp_path, repeat):
    sized = replace(Bundle.load(shutil.copytree(model, tmp_path / "sized")), pixel_size_m=0.5).save().path
    finer = PIXELS.repeat(repeat[0], axis=1).repeat(repeat[1], axis=0)
    transform = UTM["transform"] @ Affine.scale(1 / repeat[0], 1 / repeat[1])
    labels = mapped(sized, write_raster(tmp_path / "finer.tif", finer, transform=transform), tmp_path, tile=150)
    assert iou(labels, mapped(sized, scene, tmp_path).repeat(repeat[0], axis=1).repeat(repeat[1], axis=0)) > 0.96


def test_probabilities_are_those_of_the_chosen_class(model, scene, tmp_path):
    mapped(model, scene, tmp_path, probabilities=tmp_path / "fast.tif", tile=100)
    mapped(model, scene, tmp_path, probabilities=tmp_path / "keras.tif", engine="tensorflow")
    fast, exact = (read_band(tmp_path / name).astype(int) for name in ("fast.tif", "keras.tif"))
    assert np.abs(fast - exact).max() <= 1
    assert (fast.min(), fast.max()) == (50, 100)


def test_a_folder_of_pictures_gives_masks_and_overlays_that_score_as_evaluate_does(model, labels, tmp_path):
    raftmap.predict(model, labels, tmp_path / "out")
    confusion = np.zeros((2, 2), int)
    for seed in range(12):
        mask = np.asarray(Image.open(tmp_path / "out" / "masks" / f"site{seed % 4}" / f"{seed}.png"))
        np.add.at(confusion, (draw(seed, *mask.shape)[1], mask), 1)
    model = replace(Bundle.load(shutil.copytree(model, tmp_path / "model")), held_out=[]).save().path
    assert raftmap.evaluate(model, labels).confusion == confusion.tolist()
    assert len(list((tmp_path / "out" / "overlays").rglob("*.jpg"))) == 12


def test_bands_are_chosen_and_ordered(mlc, tmp_path, cli):
    source = write_raster(tmp_path / "bgrn.tif", np.dstack([PIXELS[..., ::-1], PIXELS[..., 0]]))
    refusal = cli("predict", mlc, source, "-o", tmp_path / "map.tif").error
    assert all(part in refusal for part in ("bgrn.tif has 4 band", "trained on 3", "--bands"))
    assert (mapped(mlc, source, tmp_path, bands=(3, 2, 1)) == TRUTH).all()


def test_bad_input_gets_one_line_and_leaves_nothing(model, scene, tmp_path, cli):
    (tmp_path / "cut.tif").write_bytes(scene.read_bytes()[:900_000])
    write_raster(tmp_path / "deep.tif", PIXELS.astype(np.uint16) * 8)
    write_raster(tmp_path / "empty.tif", PIXELS * 0, nodata=0)
    damaged = shutil.copytree(model, tmp_path / "damaged")
    (damaged / "cpu.bin").write_bytes((model / "cpu.bin").read_bytes()[::-1])
    before = sorted(tmp_path.rglob("*"))
    for arguments, cause in (
        ((model, tmp_path / "missing.tif"), "missing.tif cannot be opened"),
        ((model, tmp_path / "cut.tif"), "cut.tif is damaged or cut short"),
        ((model, tmp_path / "deep.tif"), "uint16 values"),
        ((model, tmp_path / "empty.tif"), "no valid pixel"),
        ((model, scene, "--tile", 0), "--tile 0"),
        ((model, scene, "--bands", "1,2,7"), "band 7"),
        ((tmp_path, scene), "is not a model"),
        ((damaged, scene, "--precision", "float32"), "cpu.bin is missing, damaged"),
    ):
        assert cause in cli("predict", *arguments, "-o", tmp_path / "map.tif").error
        assert sorted(tmp_path.rglob("*")) == before
    assert "replace the input" in cli("predict", model, scene, "-o", scene, "--overwrite").error


def test_inputs_named_through_parent_folders_stay_inside_the_output(mlc, tmp_path, monkeypatch):
    for folder in ("data", "q/r"):
        (tmp_path / folder).mkdir(parents=True)
        Image.fromarray(PIXELS[:50, :50]).save(tmp_path / folder / "x.png")
    monkeypatch.chdir(tmp_path / "q" / "r")
    raftmap.predict(mlc, ["../../data/x.png", "x.png"], "../../out")
    assert (np.asarray(Image.open(tmp_path / "data" / "x.png")) == PIXELS[:50, :50]).all()
    assert (tmp_path / "out" / "masks" / "data" / "x.png").is_file()


def test_an_empty_scene_in_a_folder_is_named_and_the_rest_are_mapped(mlc, scene, tmp_path, cli):
    write_raster(tmp_path / "void.tif", PIXELS[:50, :50] * 0, nodata=0)
    assert "void.tif is left out" in cli("predict", mlc, scene, tmp_path / "void.tif", "-o", tmp_path / "out").err
    assert (read_band(tmp_path / "out" / "maps" / "scene.tif") == TRUTH).all()


def test_a_map_among_its_scenes_is_replaced_with_its_sidecars(mlc, scene, tmp_path):
    mapped(mlc, tmp_path, tmp_path)
    (tmp_path / "map.tif.aux.xml").write_text("<PAMDataset><SRS>EPSG:3857</SRS></PAMDataset>")
    assert (mapped(mlc, tmp_path, tmp_path) == TRUTH).all()
    assert "3857" not in (tmp_path / "map.tif.aux.xml").read_text()


def test_an_undeclared_black_collar_is_nodata(mlc, tmp_path):
    labels = mapped(
        mlc, write_raster(tmp_path / "a.tif", np.pad(PIXELS[:400, :400], ((0, 40), (0, 0), (0, 0)))), tmp_path
    )
    assert (labels == np.pad(TRUTH[:400, :400], ((0, 40), (0, 0)), constant_values=255)).all()


@pytest.mark.parametrize("output", ["map.tif", "folder"])
def test_a_scene_placed_by_control_points_is_refused(mlc, tmp_path, cli, output):
    points = [GroundControlPoint(row, column, 108 + column / 1e5, 21 - row / 1e5) for row, column in np.ndindex(2, 2)]
    raw = write_raster(tmp_path / "a.tif", PIXELS[:50, :50], crs="EPSG:4326", transform=None, gcps=points)
    assert "only by control points" in cli("predict", mlc, raw, "-o", tmp_path / output).error


def test_a_folder_is_checked_before_any_of_it_is_predicted(mlc, scene, tmp_path, cli, monkeypatch):
    monkeypatch.setattr("raftmap.inference.predictor.Predictor.label", None)
    write_raster(tmp_path / "z.tif", PIXELS[:50, :50, :2])
    assert "z.tif has 2 band" in cli("predict", mlc, scene, tmp_path / "z.tif", "-o", tmp_path / "out").error


def test_other_units_are_refused_in_any_scene_and_in_a_mosaic_that_is_nearly_empty(mlc, tmp_path, cli):
    bundle = Bundle.load(shutil.copytree(mlc, tmp_path / "deep"))
    deep, counts = replace(bundle, dtype="uint16").save().path, PIXELS[:100, :100].astype(np.uint16)
    (scenes := tmp_path / "scenes").mkdir()
    for index, gain in enumerate((1, 1, 16)):
        write_raster(
            scenes / f"{index}.tif", counts * gain, transform=UTM["transform"] @ Affine.translation(100 * index, 0)
        )
    assert "2.tif holds uint16 values" in cli("predict", deep, scenes, "-o", tmp_path / "map.tif").error
    sparse = write_raster(tmp_path / "sparse.tif", np.pad(counts[:50, :50] * 16, ((0, 1150), (0, 1150), (0, 0))))
    assert "holds uint16 values" in cli("predict", deep, sparse, "-o", tmp_path / "map.tif").error
