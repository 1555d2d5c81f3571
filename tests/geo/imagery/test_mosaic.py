import numpy as np
import pytest
import rasterio
from affine import Affine
from hypothesis import given
from hypothesis import strategies as st
from rasterio.windows import Window

from raftmap.errors import RaftmapError
from raftmap.geo.imagery import strip_cache
from raftmap.geo.imagery.mosaic import ArrayImagery, Mosaic
from raftmap.geo.imagery.resampling import Resampled
from raftmap.geo.windows import cover
from tests.scenes import UTM, draw, write_raster


def read_all(path, bands=None):
    with Mosaic.open(path, bands) as mosaic:
        return mosaic.read(Window(0, 0, mosaic.grid.width, mosaic.grid.height))


@given(*[st.integers(1, 60)] * 4)
def test_windows_cover_every_pixel_once(width, height, across, down):
    seen = np.zeros((height, width), int)
    windows = list(cover(width, height, across, down))
    for window in windows:
        seen[window.toslices()] += 1
    assert (seen == 1).all()
    assert sum(window.width * window.height for window in windows) == width * height


@pytest.mark.parametrize(
    ("dtype", "nodata", "row", "valid"),
    [
        ("uint8", 0, [[0, 0], [0, 9], [9, 9]], [False, True, True]),
        ("uint8", 255, [[255, 255], [255, 9], [0, 0]], [False, True, True]),
        ("uint8", None, [[0, 0], [0, 9], [9, 9]], None),
        ("uint16", None, [[0, 0], [0, 9], [9, 9]], [False, True, True]),
        ("int16", -9999, [[-9999, -9999], [-9999, 9], [0, 0]], [False, False, True]),
        ("float32", None, [[-9999, -9999], [0, 0], [-0.1, 0]], [False, False, True]),
        ("float32", None, [[np.nan, 1], [np.inf, 1], [1, 1]], [False, False, True]),
        ("float32", -3.4e38, [[-3.4e38, -3.4e38], [0, 0], [1, 1]], [False, True, True]),
    ],
)
def test_nodata_rules(tmp_path, dtype, nodata, row, valid):
    found = read_all(write_raster(tmp_path / "a.tif", np.array([row], dtype), nodata=nodata))[1]
    assert (None if found is None else found[0].tolist()) == valid


def test_a_fourth_band_tagged_alpha_is_data_unless_it_looks_like_alpha(tmp_path):
    pixels = draw(0)[0]
    infrared = np.dstack([pixels, pixels[..., 0]])
    infrared[0, 0, 3] = 0
    read, valid = read_all(write_raster(tmp_path / "nir.tif", infrared, photometric="rgb", alpha="yes"))
    assert (read == infrared).all()
    assert valid is None

    alpha = np.where(np.arange(96) < 10, 0, 255).astype(np.uint8) * np.ones((96, 1), np.uint8)
    read, valid = read_all(
        write_raster(tmp_path / "rgba.tif", np.dstack([pixels, alpha]), photometric="rgb", alpha="yes")
    )
    assert (read == pixels).all()
    assert (valid == (alpha > 0)).all()


def test_a_mask_band_marks_nodata(tmp_path):
    pixels, mask, _ = draw(0)
    with rasterio.open(write_raster(tmp_path / "a.tif", pixels), "r+") as raster:
        raster.write_mask(mask == 0)
    assert (read_all(tmp_path / "a.tif")[1] == (mask == 0)).all()


def test_later_scenes_win_only_where_they_are_valid_and_gaps_are_nodata(tmp_path):
    write_raster(tmp_path / "a.tif", np.full((2, 3, 1), 1, np.uint8))
    shifted = UTM["transform"] @ Affine.translation(1, -1)
    write_raster(tmp_path / "b.tif", np.uint8([[2, 2, 2], [0, 2, 2]])[..., None], nodata=0, transform=shifted)
    pixels, valid = read_all(tmp_path)
    assert np.where(valid, pixels[..., 0], 9).tolist() == [[9, 2, 2, 2], [1, 1, 2, 2], [1, 1, 1, 9]]
    assert Mosaic.open(tmp_path).grid.transform @ (0, 1) == UTM["transform"] @ (0, 0)


def test_scenes_of_other_pixel_sizes_are_refused(tmp_path):
    write_raster(tmp_path / "a.tif", draw(0)[0])
    write_raster(tmp_path / "b.tif", draw(0)[0], transform=UTM["transform"] @ Affine.scale(2))
    with pytest.raises(RaftmapError, match=r"b\.tif differs"):
        Mosaic.open(tmp_path)


def test_a_spool_gives_the_pixels_of_the_file_and_decodes_each_row_once(tmp_path, monkeypatch):
    pixels = draw(0)[0]
    pixels[40:50, 20:70] = 0
    mosaic, rows = Mosaic.open(write_raster(tmp_path / "a.tif", pixels, nodata=0)), []
    read = mosaic.read
    monkeypatch.setattr(mosaic, "read", lambda window: rows.append(window.height) or read(window))
    monkeypatch.setattr(strip_cache, "_CHUNK_BYTES", 96 * 3 * 7)
    (scratch := tmp_path / "scratch").mkdir()
    spooled = strip_cache.StripCache(mosaic, scratch)
    for window in cover(96, 96, 25, 30):
        spooled.release(window.row_off)
        part, valid = spooled.read(window)
        assert (part == pixels[window.toslices()]).all()
        assert ((True if valid is None else valid) == part.any(axis=2)).all()
    assert sum(rows) == 96
    assert len(list(scratch.iterdir())) == 2


@pytest.mark.parametrize("zoom", [(0.5, 0.5), (1.7, 0.6), (3, 3)])
def test_resampling_keeps_a_ramp_in_place_whichever_window_is_read(zoom):
    rows, columns = np.mgrid[:90, :120] + 0.5
    view = Resampled(ArrayImagery(np.dstack([columns, rows]).astype(np.float32)), zoom, np.zeros(2))
    part = view.read(Window(11, 7, 30, 20))[0]
    assert part[0, :, 0] == pytest.approx((np.arange(11, 41) + 0.5) / zoom[0], abs=0.1)
    assert part[:, 0, 1] == pytest.approx((np.arange(7, 27) + 0.5) / zoom[1], abs=0.1)


def test_an_undeclared_black_collar_does_not_hide_the_scene_beneath(tmp_path):
    write_raster(tmp_path / "a.tif", np.full((1, 3, 1), 7, np.uint8))
    write_raster(tmp_path / "b.tif", np.uint8([[[0], [9]]]))
    assert read_all(tmp_path)[0].ravel().tolist() == [7, 9, 7]


def test_the_gaps_of_a_vrt_are_nodata_but_black_in_its_sources_is_not(tmp_path):
    write_raster(tmp_path / "a.tif", np.uint8([[[0], [9]]]))
    sources = "".join(
        '<SimpleSource><SourceFilename relativeToVRT="1">a.tif</SourceFilename><SrcRect xOff="0" yOff="0" xSize="2" '
        f'ySize="1"/><DstRect xOff="{left}" yOff="0" xSize="2" ySize="1"/></SimpleSource>'
        for left in (0, 3)
    )
    band = f'<VRTRasterBand dataType="Byte" band="1">{sources}</VRTRasterBand>'
    (tmp_path / "m.vrt").write_text(f'<VRTDataset rasterXSize="5" rasterYSize="1">{band}</VRTDataset>')
    assert read_all(tmp_path / "m.vrt")[1].tolist() == [[True, True, False, True, True]]


def test_a_cut_envi_file_is_refused(tmp_path):
    path = write_raster(tmp_path / "a.dat", draw(0)[0], driver="ENVI")
    path.write_bytes(path.read_bytes()[:-500])
    with pytest.raises(RaftmapError, match="cut short"):
        Mosaic.open(path)
