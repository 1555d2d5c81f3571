import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from raftmap.inference.specks import remove_specks


@given(st.integers(0, 999), st.integers(1, 30), st.integers(1, 30), st.integers(0, 12), st.integers(0, 12))
def test_only_small_patches_away_from_the_edge_are_removed(seed, height, width, first_px, second_px):
    labels = np.random.default_rng(seed).choice(np.uint8([0, 1, 2]), (height, width), p=[0.4, 0.4, 0.2])
    before, expected = labels.copy(), labels.copy()
    for class_id, least in ((1, first_px), (2, second_px)):
        numbers, count = ndimage.label(before == class_id)
        for own in (numbers == number for number in range(1, count + 1)):
            if own.sum() == own[1:-1, 1:-1].sum() < least:
                expected[own] = 0
    changed = remove_specks(labels, [0, first_px, second_px], 0)
    assert np.array_equal(labels, expected)
    assert sorted(changed) == np.flatnonzero(before != expected).tolist()
