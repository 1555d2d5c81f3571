import sqlite3
import sys
from contextlib import closing, suppress

import numpy as np
import pytest
import rasterio

import raftmap
from raftmap.files.outputs import Output
from raftmap.inference.predictor import Predictor
from tests.scenes import draw, read_band, run_python, write_raster

PIXELS, TRUTH, _ = draw(5, 450, 600)
BLOCKS = 12

# Dies with no clean-up at all, as under `kill -9`, as a block is stored or the map is written.
KILLED = """
import itertools, os, sys
import raftmap
from raftmap.geo.maps.tiles import TileStore
from raftmap.inference.mosaic.journal import Journal
name, fatal, *paths = sys.argv[1:]
owner = {"add": Journal, "read": TileStore}[name]
method, calls = getattr(owner, name), itertools.count(1)
setattr(owner, name, lambda *a: os._exit(9) if next(calls) == int(fatal) else method(*a))
raftmap.predict(*paths, tile=50)
"""

FULL_DISK = """
import resource, signal, sys
from raftmap.cli.main import main
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
main(sys.argv[2:])
"""


@pytest.fixture
def scene(tmp_path):
    return write_raster(tmp_path / "scene.tif", PIXELS, tiled=True, blockxsize=32, blockysize=32, compress="deflate")


@pytest.fixture
def interrupted(mlc, scene, tmp_path, monkeypatch):
    """The output of a run that Ctrl-C stopped after five blocks."""
    load, calls = Predictor.load, iter(range(99))

    def impatient(*arguments):
        if next(calls) == 5:
            raise KeyboardInterrupt
        return load(*arguments)

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(Predictor, "load", impatient)
        raftmap.predict(mlc, scene, tmp_path / "map.tif", tile=50)
    return tmp_path / "map.tif"


def test_a_run_that_is_killed_again_and_again_ends_with_the_same_pixels(model, scene, tmp_path):
    expected = read_band(raftmap.predict(model, scene, tmp_path / "whole.tif", tile=50).output)
    (folder := tmp_path / "out").mkdir()
    for point in (("add", 1), ("add", 4), ("add", 6), ("read", 2)):
        assert run_python("-c", KILLED, *point, model, scene, folder / "map.tif").returncode == 9
        assert not (folder / "map.tif").exists()
    assert raftmap.predict(model, scene, folder / "map.tif", tile=50).reused_blocks == BLOCKS
    assert read_band(folder / "map.tif").tobytes() == expected.tobytes()
    assert sorted(file.name for file in folder.iterdir()) == ["map.tif", "map.tif.aux.xml"]


def test_ctrl_c_keeps_finished_blocks(mlc, scene, interrupted):
    assert raftmap.predict(mlc, scene, interrupted, tile=50).reused_blocks == 5
    assert (read_band(interrupted) == TRUTH).all()


def test_a_damaged_journal_never_reaches_the_map(mlc, scene, interrupted, cli):
    with closing(sqlite3.connect(f"{interrupted}.partial/blocks.sqlite")) as database, database:
        (pieces,) = database.execute("SELECT pieces FROM blocks WHERE x = 0 AND y = 0").fetchone()
        database.execute(
            "UPDATE blocks SET pieces = ? WHERE x = 0", (pieces[:20] + bytes([pieces[20] ^ 2]) + pieces[21:],)
        )
    assert "is damaged" in cli("predict", mlc, scene, "-o", interrupted, "--tile", 50).error
    assert not interrupted.exists()


def test_changed_pixels_are_predicted_again(mlc, scene, interrupted):
    pixels, truth = PIXELS.copy(), TRUTH.copy()
    pixels[:20, :20], truth[:20, :20] = (190, 170, 130), 1
    write_raster(scene, pixels)
    assert raftmap.predict(mlc, scene, interrupted, tile=50).reused_blocks == 4
    assert (read_band(interrupted) == truth).all()


@pytest.mark.parametrize("change", ["model", "tile"])
def test_another_model_or_setting_starts_afresh(mlc, model, scene, interrupted, change):
    other = (model, 50) if change == "model" else (mlc, 60)
    assert raftmap.predict(other[0], scene, interrupted, tile=other[1]).reused_blocks == 0


def test_a_second_run_at_the_same_output_is_turned_away(mlc, scene, interrupted, cli):
    with suppress(KeyboardInterrupt), Output(interrupted):
        assert "another run" in cli("predict", mlc, scene, "-o", interrupted, "--tile", 50).error
        raise KeyboardInterrupt
    assert raftmap.predict(mlc, scene, interrupted, tile=50).reused_blocks == 5


def test_a_corrupt_block_is_named_and_the_work_before_it_survives_the_repair(mlc, scene, tmp_path, cli):
    whole = scene.read_bytes()
    with rasterio.open(scene) as raster:
        offset = int(raster.get_tag_item("BLOCK_OFFSET_6_11", "TIFF", 1))
    scene.write_bytes(whole[:offset] + bytes(200) + whole[offset + 200 :])
    # The first block to meet the damage reads 112 px round itself, to look for cloud.
    assert "rows 38-412, columns 0-262" in cli("predict", mlc, scene, "-o", tmp_path / "map.tif", "--tile", 50).error
    scene.write_bytes(whole)
    assert raftmap.predict(mlc, scene, tmp_path / "map.tif", tile=50).reused_blocks == 4


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_never_gives_a_wrong_map_and_the_run_continues(mlc, tmp_path):
    speckle = np.random.default_rng(0).integers(0, 2, (900, 1100), np.uint8)
    scene = write_raster(tmp_path / "scene.tif", np.uint8([[30, 60, 90], [190, 170, 130]])[speckle])
    output, errors = tmp_path / "map.tif", []
    for limit in range(100_000, 1_000_000, 40_000):
        process = run_python("-c", FULL_DISK, limit, "predict", mlc, scene, "-o", output, "--tile", 100)
        if process.returncode == 0:
            break
        assert not output.exists()
        assert "Traceback" not in process.stderr
        errors.append(process.stderr.splitlines()[-1])
    assert len(errors) >= 3
    assert all("could not be written" in line for line in errors), errors
    assert (read_band(output) == speckle).all()
