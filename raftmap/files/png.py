"""Writing PNG several times as fast as Pillow, whose five filters on every row would be most of `prepare`'s time."""

import struct

import numpy as np
from isal import isal_zlib

SIGNATURE = b"\x89PNG\r\n\x1a\n"

_GREY, _RGB = 0, 2
_FILTER_UP = 2


def encode_png(array: np.ndarray) -> bytes:
    """A uint8 array, [H, W] or [H, W, 3], as a PNG file."""
    height, width = array.shape[:2]
    planes = np.atleast_3d(array)
    bands = planes.shape[2]
    rows = np.empty((height, 1 + width * bands), np.uint8)
    rows[:, 0] = _FILTER_UP
    # Band by band, as GDAL's arrays are stored, which is several times quicker than interleaving them first.
    for band in range(bands):
        plane, filtered = planes[..., band], rows[:, 1 + band :: bands]
        filtered[0], filtered[1:] = plane[0], plane[1:] - plane[:-1]
    header = struct.pack(">IIBBBBB", width, height, 8, _GREY if bands == 1 else _RGB, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + isal_zlib.compress(rows.data, 1), b"IEND")
    return SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", isal_zlib.crc32(chunk)) for chunk in chunks
    )
