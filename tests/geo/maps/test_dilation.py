import numpy as np
from affine import Affine
from hypothesis import given
from hypothesis import strategies as st
from rasterio.crs import CRS
from scipy.ndimage import distance_transform_edt

from raftmap.geo.ground import Ground
from raftmap.geo.maps.dilation import disc, pack, unpack, with_surroundings
from raftmap.geo.windows import Grid
from tests.analysis.maps import EQUAL_AREA


@given(st.integers(0, 10**6), st.sampled_from([0, 1, 2.5, 7, 80]), st.sampled_from([1, 63, 64, 128, 150]))
def test_growing_matches_a_distance_transform_across_strips_and_words(seed, distance_m, width):
    mask = np.zeros((100, width), bool)
    mask.ravel()[np.random.default_rng(seed).integers(mask.size, size=3)] = True
    ground = Ground(Grid(width, 100, Affine(1, 0, 0, 0, -2, 0), CRS.from_string(EQUAL_AREA)))
    strips = ((None, [pack(mask[top : top + 45])]) for top in range(0, 100, 45))
    grown = [unpack(near, width) for _, _, (near,) in with_surroundings(strips, disc(distance_m, ground, "--buffer"))]
    assert (np.concatenate(grown) == (distance_transform_edt(~mask, sampling=(2, 1)) <= distance_m * 1.002)).all()
