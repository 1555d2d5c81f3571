import math

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path as Outline

from raftmap.data.labels.shapes import Shape, draw_shapes, widen
from tests.data.samples import box_mask, embed, noise, only_sample, shape, write_pair

Y, X = np.mgrid[:60, :60] + 0.5


def draw(kind, points, size=(60, 60)):
    return draw_shapes([Shape("raft", kind, np.array(points, float))], [1], size, None)


@pytest.mark.parametrize(
    ("kind", "points"),
    [
        ("rectangle", [(2, 3), (12, 13)]),
        ("rectangle", [(12, 13), (2, 3)]),
        ("rectangle", [(12, 3), (2, 13)]),
        ("rectangle", [(2, 3), (12, 3), (12, 13), (2, 13)]),
        ("rectangle", [(2.4, 3.4), (11.6, 12.6)]),
        ("oriented_rectangle", [(2, 3), (12, 3), (12, 13), (2, 13)]),
        ("rotation", [(2, 13), (12, 13), (12, 3), (2, 3)]),
        ("polygon", [(2, 3), (12, 3), (12, 13), (2, 13), (2, 3)]),
        ("line", [(2, 8), (12, 8)]),
        ("linestrip", [(7, 3), (7, 6), (7, 13)]),
    ],
)
def test_a_ten_pixel_square_is_100_pixels_with_no_outline(tmp_path, kind, points):
    sample = only_sample(write_pair(tmp_path / "a.json", [shape("raft", points, kind)]))
    assert np.array_equal(sample.mask, box_mask())


def test_edges_through_pixel_centres_do_not_grow_a_shape():
    assert draw("rectangle", [(2.5, 3.5), (12.5, 13.5)]).sum() == 100


def test_circles_and_points():
    assert np.array_equal(draw("circle", [(30, 30), (42, 46)]), np.hypot(X - 30, Y - 30) < 20)
    assert np.array_equal(draw("point", [(30, 30)]), np.hypot(X - 30, Y - 30) < 5)


def test_a_turned_rectangle_is_not_its_bounding_box():
    diamond = [(30, 9.8), (50.2, 30), (30, 50.2), (9.8, 30)]
    assert np.array_equal(draw("oriented_rectangle", diamond), abs(X - 30) + abs(Y - 30) < 20.2)


def test_both_lobes_of_a_bow_tie_are_filled():
    mask = draw("polygon", [(10, 10.1), (50, 50.1), (50, 10.2), (10, 50.2)])
    assert mask[30, 12] == mask[30, 47] == 1
    assert mask[12, 30] == 0
    assert math.isclose(mask.sum(), 800, rel_tol=0.03)


def test_points_outside_the_image_are_clipped_not_moved():
    assert np.array_equal(draw("polygon", [(-100, -100), (130.2, -100), (-100, 130.2)]), X + Y < 30.2)


def test_tall_images_have_no_seam():
    assert draw("rectangle", [(1, 1), (3, 2499)], (2500, 4)).sum() == 2 * 2498


@given(st.integers(0, 10_000), st.integers(3, 12))
def test_any_polygon_agrees_with_matplotlib(seed, corners):
    points = np.random.default_rng(seed).uniform(-20, 80, (corners, 2))
    inside = Outline(points).contains_points(np.column_stack([X.ravel(), Y.ravel()]))
    assert np.array_equal(draw("polygon", points).ravel(), inside)


@pytest.mark.parametrize(("left", "top"), [(4, 5), (-1, -1), (28, 18), (40, 40), (-9, 2)])
@pytest.mark.parametrize("on", [1, 255])
def test_mask_shapes(tmp_path, left, top, on):
    bitmap = np.array([[1, 0, 1], [1, 1, 0]], np.uint8)
    drawn = shape("raft", [(left, top), (left + 2, top + 1)], "mask", mask=embed(bitmap * np.uint8(on)))
    expected = np.zeros((120, 130), np.uint8)
    expected[50 + top : 52 + top, 50 + left : 53 + left] = bitmap
    expected[50, 79] = 1
    sample = only_sample(write_pair(tmp_path / "a.json", [drawn, shape("raft", [(29, 0), (30, 1)])]))
    assert np.array_equal(sample.mask, expected[50:70, 50:80])


def test_later_shapes_win_background_cuts_holes_and_ignore_is_255(tmp_path):
    shapes = [
        shape("raft", [(0, 0), (4, 2)]),
        shape("cage", [(3, 0), (4, 0)], "mask", mask=embed(np.ones((1, 2), np.uint8))),
        shape("_background_", [(1, 0), (2, 1)]),
        shape("__ignore__", [(3, 1), (5, 2)]),
        shape("raft", [(4, 0), (5, 1)]),
    ]
    sample = only_sample(write_pair(tmp_path / "a.json", shapes, noise(0, 2, 6)))
    assert sample.mask.tolist() == [[2, 0, 2, 1, 2, 0], [2, 2, 2, 255, 255, 0]]


def test_a_long_line_that_crosses_itself_covers_what_is_within_five_pixels():
    points = np.random.default_rng(0).uniform(0, 200, (60, 2))
    points = np.vstack([points, points[0]])
    centres = np.stack(np.mgrid[:200, :200][::-1], axis=-1)[:, :, None] + 0.5 - points[:-1]
    steps = np.diff(points, axis=0)
    along = ((centres * steps).sum(axis=-1) / (steps**2).sum(axis=-1)).clip(0, 1)
    distance = np.linalg.norm(centres - along[..., None] * steps, axis=-1).min(axis=-1)
    clear = abs(distance - 5) > 0.05
    assert np.array_equal(draw("linestrip", points, (200, 200))[clear], distance[clear] < 5)


def test_a_scribble_is_widened_in_pieces_that_stay_simple():
    points = np.random.default_rng(0).uniform(0, 1000, (2000, 2))
    assert max(len(piece.interiors) for piece in widen(shapely.LineString(points))) < 200
