import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from rasterio.windows import Window

from raftmap.geo.imagery.cloud import CloudRule
from raftmap.geo.imagery.mosaic import ArrayImagery
from tests.scenes import clouded, draw

RULE = CloudRule((170, 170, 170), 8)
CLOUDY, COVER = clouded(draw(3, 403, 509)[0], 150, 330, 110)
WHOLE = Window(0, 0, 509, 403)
FOUND = RULE.find(ArrayImagery(CLOUDY), WHOLE)


def test_a_cloud_is_found_with_its_soft_edge_and_little_more():
    rows, columns = np.mgrid[:403, :509]
    assert FOUND[COVER > 0].all()
    assert not FOUND[np.hypot(rows - 150, columns - 330) > 110 + 64].any()


@given(st.integers(0, 508), st.integers(0, 402), st.integers(1, 200), st.integers(1, 200))
def test_any_window_gives_its_part_of_the_whole(left, top, width, height):
    window = Window(left, top, min(width, 509 - left), min(height, 403 - top))
    found, expected = RULE.find(ArrayImagery(CLOUDY), window), FOUND[window.toslices()]
    assert not expected.any() if found is None else (found == expected).all()


def test_bright_sand_a_white_roof_a_yellow_field_and_white_nodata_are_no_cloud():
    pixels, valid = draw(4, 403, 509)[0], np.ones((403, 509), bool)
    pixels[:150, :150] = np.random.default_rng(0).integers(205, 235, (75, 75, 1)).repeat(2, 0).repeat(2, 1)
    pixels[200:230, 200:300] = 250
    pixels[250:, :150] = 240, 230, 90
    pixels[250:, 350:], valid[250:, 350:] = 255, False
    assert RULE.find(ArrayImagery(pixels, valid), WHOLE) is None
    assert RULE.find(ArrayImagery(pixels), WHOLE)[250:, 350:].all()
