import numpy as np
import pytest
from affine import Affine
from hypothesis import given
from hypothesis import strategies as st
from rasterio.windows import Window
from scipy import ndimage, special

from raftmap.bundle import Footprint
from raftmap.geo.imagery.mosaic import Mosaic
from raftmap.geo.windows import Grid
from raftmap.inference.engines.openvino import upsample_labels
from raftmap.inference.tiling import block_side, context_window, in_panels
from tests.scenes import write_raster


@given(
    st.integers(1, 30_000),
    st.integers(1, 5000),
    st.integers(700, 3000),
    st.sampled_from([1, 8, 16]),
    st.integers(0, 200),
)
def test_blocks_partition_the_grid_and_their_windows_keep_stride_and_margin(width, height, side, stride, margin):
    grid = Grid(width, height, Affine.identity(), None)
    blocks = in_panels(grid, [grid.window], side)
    assert sum(block.width * block.height for block in blocks) == width * height
    assert {(b.col_off, b.row_off) for b in blocks} == {
        (x, y) for x in range(0, width, side) for y in range(0, height, side)
    }
    for block in blocks:
        window = context_window(block, Footprint(stride, margin, 1), grid)
        for (start, stop), (first, last), size in zip(
            window.toranges(), block.toranges(), (height, width), strict=True
        ):
            assert start % stride == 0
            assert 0 <= start <= max(first - margin, 0)
            assert stop == size or (stop % stride == 0 and last + margin <= stop < size)


@pytest.mark.parametrize("factor", [1, 2, 4, 8])
@pytest.mark.parametrize("classes", [2, 5])
def test_labels_are_the_argmax_of_bilinear_logits(factor, classes):
    logits = ndimage.gaussian_filter(np.random.default_rng(factor).normal(0, 9, (classes, 19, 23)), (0, 2, 2))
    dense = ndimage.zoom(logits, (1, factor, factor), order=1, mode="nearest", grid_mode=True)
    labels, confidence = upsample_labels(logits.astype(np.float32), factor, with_confidence=True)
    assert (labels == dense.argmax(axis=0)).all()
    assert np.abs(confidence - 100 * special.softmax(dense, axis=0).max(axis=0)).max() < 0.501


def test_only_blocks_under_the_scenes_are_planned_and_each_once():
    grid = Grid(2_000_000, 1_999_950, Affine.identity(), None)
    scenes = [Window(1_999_900, 1_999_900, 100, 50), Window(90, 0, 20, 100), Window(0, 0, 10, 10)]
    assert [block.flatten() for block in in_panels(grid, scenes, 100)] == [
        (0, 0, 100, 100), (100, 0, 100, 100), (1_999_900, 1_999_900, 100, 50),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("tile", "stride", "in_bytes", "side"),
    [(500, 16, False, 1536), (500, 16, True, 2560), (500, 8, False, 1024), (50, 16, True, 150), (4096, 16, True, 4096)],
)
def test_large_blocks_are_whole_tiles_of_the_maps_file(tile, stride, in_bytes, side):
    assert block_side(tile, Footprint(stride, 170, 4), 3, in_bytes) == side


def test_a_vrt_covers_only_its_sources(tmp_path):
    write_raster(tmp_path / "a.tif", np.ones((10, 10, 1), np.uint8))
    sources = "".join(
        '<SimpleSource><SourceFilename relativeToVRT="1">a.tif</SourceFilename><SourceBand>1</SourceBand>'
        f'<SrcRect xOff="0" yOff="0" xSize="10" ySize="10"/><DstRect xOff="{x}" yOff="{y}" xSize="10" ySize="10"/>'
        "</SimpleSource>"
        for x, y in ((20.5, 3), (99_995, 500))
    )
    (path := tmp_path / "far.vrt").write_text(
        f'<VRTDataset rasterXSize="100000" rasterYSize="600"><VRTRasterBand dataType="Byte">{sources}</VRTRasterBand>'
        "</VRTDataset>"
    )
    assert list(Mosaic.open(path).covered()) == [Window(20, 3, 11, 10), Window(99_995, 500, 5, 10)]
