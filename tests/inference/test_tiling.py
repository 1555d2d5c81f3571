import numpy as np
import pytest
from affine import Affine
from hypothesis import given
from hypothesis import strategies as st
from rasterio.windows import Window
from scipy import ndimage, special

from raftmap.bundle import Footprint
from raftmap.geo.windows import Grid
from raftmap.inference.engines.openvino import upsample_labels
from raftmap.inference.tiling import context_window, in_panels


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
