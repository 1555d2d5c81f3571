import numpy as np
import pytest
import rasterio
from affine import Affine

import raftmap
from raftmap.geo.maps import classmap, reblocking
from raftmap.geo.maps.classmap import ClassMap
from raftmap.geo.maps.cog import FORMAT_TAG
from raftmap.geo.windows import Grid, cover
from tests.analysis.maps import TEN_METRES, blocks, load_features, save_map

SHAPE = (37, 50)
TILED = {"tiled": True, "blockxsize": 16, "blockysize": 16}
GRID = Grid(50, 37, Affine.identity(), None)
PIXELS = np.random.default_rng(0).integers(0, 2, SHAPE, np.uint8)


@pytest.fixture(autouse=True)
def very_wide(monkeypatch):
    """Strips of 4 rows through blocks of 16 x 16 px."""
    monkeypatch.setattr(classmap, "STRIP_ROWS", 16)
    monkeypatch.setattr(classmap, "_STRIP_PX", 250)
    monkeypatch.setattr(reblocking, "BLOCK_COLUMNS", 16)


def test_each_block_is_read_once():
    asked = []

    def read(window, out):
        asked.append(window)
        out[:] = PIXELS[window.toslices()]

    reader = classmap.strip_reader(read, GRID)
    windows = list(classmap.strip_windows(GRID))
    strips = [(own.row_off, reader.read(own, np.empty((own.height, 50), np.uint8))) for own in windows]
    assert len(strips) == 10
    assert (np.concatenate([strip for _, strip in strips]) == PIXELS).all()
    assert asked == list(cover(50, 37, 16, 16))


@pytest.mark.parametrize(("dtype", "nodata"), [(np.uint8, 255), (np.float32, None)])
@pytest.mark.parametrize(("left", "top"), [(0, 0), (-19, -5), (3, 18)])
def test_a_very_wide_map_is_read_whole_on_a_grid_that_is_moved(tmp_path, dtype, nodata, left, top):
    class_map = ClassMap(save_map(tmp_path / "a.tif", PIXELS.astype(dtype), nodata=nodata, **TILED))
    onto = Grid(50, 37, TEN_METRES @ Affine.translation(left, top), class_map.grid.crs)
    read = np.concatenate([strip for _, strip in class_map.strips(None, onto)])
    expected = np.pad(PIXELS, 20, constant_values=9)[20 + top :, 20 + left :][:37, :50]
    assert (np.where(class_map.observed(read), read, 9) == expected).all()


def test_the_change_map_of_very_wide_maps_has_every_pixel_in_its_place(tmp_path):
    later = PIXELS[::-1]
    dates = [save_map(tmp_path / f"{name}.tif", own, **TILED) for name, own in (("a", PIXELS), ("b", later))]
    with rasterio.open(raftmap.measure_change(*dates, tmp_path / "change.tif", align=False).output) as raster:
        assert (raster.read(1) == np.array([[0, 2], [3, 1]])[PIXELS, later]).all()


def test_objects_of_a_very_wide_map_get_their_own_confidence_past_empty_strips(tmp_path):
    class_map = save_map(tmp_path / "a.tif", blocks(SHAPE, (10, 2, 20, 6), (40, 35, 50, 37)), **TILED)
    per_cent = np.indices(SHAPE, np.uint8).sum(axis=0, dtype=np.uint8)
    probabilities = save_map(tmp_path / "p.tif", per_cent, names=None, tags={FORMAT_TAG: 1}, **TILED)
    raftmap.extract_polygons(class_map, tmp_path / "a.gpkg", probabilities=probabilities)
    assert load_features(tmp_path / "a.gpkg")[1]["confidence"].tolist() == [0.18, 0.8]
