import numpy as np
import shapely
from hypothesis import given
from hypothesis import strategies as st

from raftmap.geo.spans import ROW, Outlines, Spans, clip

SIZE = 12


def random_polygon(random):
    return shapely.make_valid(shapely.Polygon(random.uniform(-3, SIZE + 3, (7, 2))), method="structure")


def painted(spans):
    return spans.tagged(1).paint(0, SIZE, SIZE, np.False_)


@given(st.integers(0, 10**6))
def test_filling_and_set_operations_follow_pixel_centres(seed):
    random = np.random.default_rng(seed)
    polygons = [random_polygon(random) for _ in range(2)]
    y, x = np.indices((SIZE, SIZE)) + 0.5
    first, second = (shapely.contains_xy(polygon, x, y) for polygon in polygons)
    spans = Outlines(polygons).fill(0, SIZE, SIZE)
    assert (painted(spans[spans.tag == 0]) == first).all()
    assert (painted(spans.union()) == first | second).all()
    assert (painted(spans.complement(0, SIZE, SIZE)) == ~(first | second)).all()
    assert (painted(clip(spans[spans.tag == 0], spans[spans.tag == 1])) == first & second).all()


def test_neighbours_whose_edges_run_through_pixel_centres_share_no_pixel():
    triangles = [shapely.Polygon([(0.5, 0.5), corner, (10.5, 10.5)]) for corner in [(10.5, 0.5), (0.5, 10.5)]]
    spans = Outlines(triangles).fill(0, SIZE, SIZE)
    assert spans.length.sum() == spans.union().length.sum() == 100


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 69), st.integers(1, 70), st.integers(0, 99)), max_size=40))
def test_the_uppermost_spans_are_what_painting_them_in_the_order_of_their_tags_leaves(drawn):
    expected = np.full((2, 140), -1)
    for row, left, length, tag in sorted(drawn, key=lambda span: span[-1]):
        expected[row, left : left + length] = tag
    row, left, length, tag = np.array(drawn, np.int64).reshape(-1, 4).T
    spans = Spans(row * ROW + left, row * ROW + left + length, tag).uppermost()
    assert (spans.paint(0, 2, 140, np.int64(-1)) == expected).all()
