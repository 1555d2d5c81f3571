import sys
from xml.etree import ElementTree

import numpy as np
import pytest
import rasterio
from affine import Affine
from rasterio.crs import CRS
from rasterio.windows import Window

from raftmap.classes import ClassTable
from raftmap.geo.maps.cog import MapOutput
from raftmap.geo.windows import Grid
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
