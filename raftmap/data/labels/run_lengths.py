"""COCO's run lengths.

pycocotools decodes each object to an array of the whole image, which takes objects times pixels, and does not check
that the runs fit.
"""

import numpy as np

_FIRST_CHARACTER = 48
_MORE, _NEGATIVE, _BITS = 32, 16, 5
_MOST_CHARACTERS = 7


def read_runs(counts: object, pixels: int) -> np.ndarray:
    """The start and end [N, 2] of each run of an object, counted down the columns of an image of so many pixels.

    Args:
        counts: The lengths of gaps and runs in turn, as a list or in COCO's compressed text.
        pixels: The image's height times its width.

    Raises:
        ValueError: They are damaged, or belong to an image of another size.
    """
    lengths = _decompress(counts) if isinstance(counts, str) else np.array(counts, np.float64)
    if lengths.ndim != 1 or (lengths < 0).any() or lengths.sum() != pixels or (lengths % 1).any():
        raise ValueError("its run lengths do not add up to its image")
    return np.cumsum(lengths[: len(lengths) // 2 * 2]).astype(np.int64).reshape(-1, 2)


def _decompress(text: str) -> np.ndarray:
    """Each number is signed, in groups of five bits, lowest first. From the fourth on they are differences."""
    codes = np.frombuffer(text.encode(), np.uint8).astype(np.int64) - _FIRST_CHARACTER
    if not len(codes) or ((codes < 0) | (codes >= 2 * _MORE)).any() or codes[-1] & _MORE:
        raise ValueError("its compressed run lengths are damaged")
    last = np.flatnonzero(codes < _MORE)
    sizes = np.diff(last, prepend=-1)
    if sizes.max() > _MOST_CHARACTERS:
        raise ValueError("its compressed run lengths are damaged")
    first = last - sizes + 1
    places = np.arange(len(codes)) - np.repeat(first, sizes)
    numbers = np.add.reduceat(codes % _MORE << _BITS * places, first)
    numbers -= (codes[last] >= _NEGATIVE).astype(np.int64) << _BITS * sizes
    for start in (1, 2):
        numbers[start::2] = np.cumsum(numbers[start::2])
    return numbers
