import sys
from xml.etree import ElementTree

import numpy as np
import pytest
import rasterio
from affine import Affine
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from rasterio.crs import CRS
from rasterio.windows import Window
from rio_cogeo import cog_validate

import raftmap
from raftmap.classes import ClassTable
from raftmap.geo.maps import tiff
from raftmap.geo.maps.cog import MapOutput
from raftmap.geo.windows import Grid, cover
from tests.scenes import run_python

# GDAL writes most of a file when it closes it, where a full disk raises nothing.
UNDER_EVERY_LIMIT = """
import pathlib, resource, signal, sys
import numpy as np, rasterio
from affine import Affine
from raftmap.classes import ClassTable
from raftmap.errors import RaftmapError
from raftmap.geo.maps.cog import MapOutput
from raftmap.geo.windows import Grid, cover

labels = np.random.default_rng(0).integers(0, 2, (1100, 1300), np.uint8)
path, grid = pathlib.Path(sys.argv[1], "map.tif"), Grid(1300, 1100, Affine.scale(2, -2), None)
blocks = [(window, labels[window.toslices()]) for window in cover(1300, 1100, 400, 400)]
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
for limit in range(1000, 500_000, 9000):
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, -1))
    try:
        with MapOutput(path) as output:
            output.write(grid, ClassTable.from_names("ab"), blocks)
    except RaftmapError:
        print("refused" if not any(path.parent.iterdir()) else "litter")
        continue
    with rasterio.open(path) as raster:
        print("whole" if (raster.read(1) == labels).all() else "wrong")
    path.unlink()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_gives_a_whole_map_or_none(tmp_path):
    process = run_python("-c", UNDER_EVERY_LIMIT, tmp_path)
    assert process.returncode == 0, process.stderr[-1000:]
    assert set(process.stdout.split()) == {"refused", "whole"}


def test_a_crs_that_needs_a_sidecar_is_kept(tmp_path):
    crs = CRS.from_proj4("+proj=eqearth +lon_0=108 +ellps=GRS80")
    grid = Grid(4, 4, Affine(1, 0, 0, 0, -1, 2_000_000), crs)
    with MapOutput(tmp_path / "map.tif") as output:
        output.write(grid, None, [(Window(0, 0, 4, 4), np.ones((4, 4), np.uint8))])
    with rasterio.open(tmp_path / "map.tif") as raster:
        assert raster.crs.to_dict() == crs.to_dict()


def test_a_legend_that_a_gis_has_added_to_is_still_replaced_with_its_map(tmp_path):
    path, grid = tmp_path / "map.tif", Grid(4, 4, Affine(1, 0, 0, 0, -1, 2_000_000), CRS.from_epsg(32649))
    for names, deleted in ((["background", "a <b> & 筏"], False), (["background", "cage"], True), (["x", "y"], False)):
        with MapOutput(path, overwrite=True) as output:
            output.write(grid, ClassTable.from_names(names), [(Window(0, 0, 4, 4), np.ones((4, 4), np.uint8))])
        with rasterio.open(path) as raster:
            raster.stats()
        legend = ElementTree.parse(tmp_path / "map.tif.aux.xml")
        assert [category.text for category in legend.iter("Category")] == names
        if deleted:
            path.unlink()


def utm_grid(width, height):
    return Grid(width, height, Affine(2, 0, 240_000, 0, -2, 2_420_000), CRS.from_epsg(32649))


@settings(max_examples=20)
@given(st.integers(1, 2200), st.integers(1, 1100), st.sampled_from([75, 333, 512, 1024]), st.booleans())
def test_blocks_in_any_order_give_the_map_and_its_overviews(tmp_path_factory, width, height, side, big):
    random, path = np.random.default_rng(width), tmp_path_factory.mktemp("cog") / "map.tif"
    labels, windows = random.integers(0, 3, (height, width), np.uint8), list(cover(width, height, side, side))
    given_windows = [windows[index] for index in random.permutation(len(windows))[len(windows) // 3 :]]
    expected = np.full_like(labels, 255)
    for window in given_windows:
        expected[window.toslices()] = labels[window.toslices()]
    with pytest.MonkeyPatch.context() as patch, MapOutput(path) as output:
        patch.setattr(tiff, "_CLASSIC_BYTES", 0 if big else 2**31)
        blocks = ((window, labels[window.toslices()]) for window in given_windows)
        output.write(utm_grid(width, height), ClassTable.from_names("abc"), blocks)
    assert cog_validate(path, strict=True, quiet=True) == (True, [], [])
    with rasterio.open(path) as raster:
        assert (raster.read(1) == expected).all()
        assert (Grid.of(raster), raster.nodata) == (utm_grid(width, height), 255)
        assert raster.tags(ns="IMAGE_STRUCTURE")["LAYOUT"] == "COG"
        levels = len(raster.overviews(1))
    assert max(width, height) <= 512 << levels
    for level in range(levels):
        with rasterio.open(path, overview_level=level) as overview:
            assert np.array_equal(overview.read(1), expected[:: 2 << level, :: 2 << level])
    with Image.open(path) as picture:
        assert (np.asarray(picture) == expected).all()


def test_empty_ground_takes_no_room_and_reads_as_nodata(tmp_path):
    corners = [Window(0, 0, 9, 9), Window(199_991, 199_991, 9, 9)]
    with MapOutput(path := tmp_path / "map.tif") as output:
        output.write(utm_grid(200_000, 200_000), None, [(corner, np.ones((9, 9), np.uint8)) for corner in corners])
    assert path.stat().st_size < 2_000_000
    assert cog_validate(path, quiet=True)[0]
    with rasterio.open(path) as raster:
        sums = [raster.read(1, window=window).sum() for window in (*corners, Window(70_000, 5, 9, 9))]
    assert sums == [81, 81, 81 * 255]


@pytest.mark.parametrize("nodata", [None, 0])
def test_a_map_without_its_empty_tiles_is_refused_once_it_loses_its_nodata(tmp_path, monkeypatch, nodata):
    monkeypatch.setattr(tiff, "_MAX_DENSE_TILES", 0)
    with MapOutput(path := tmp_path / "map.tif") as output:
        block = Window(0, 0, 50, 50), np.ones((50, 50), np.uint8)
        output.write(utm_grid(600, 50), ClassTable.from_names(["background", "raft"]), [block])
    assert raftmap.measure_area(path).classes["raft"].pixels == 2500
    with rasterio.open(path, "r+", IGNORE_COG_LAYOUT_BREAK="YES") as raster:
        raster.nodata = nodata
    with pytest.raises(raftmap.RaftmapError, match="has lost its nodata value"):
        raftmap.measure_area(path)
