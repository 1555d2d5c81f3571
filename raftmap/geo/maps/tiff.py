"""The layout of a Cloud Optimized GeoTIFF, round tiles that are already compressed.

GDAL cannot be handed such tiles, and would decode, resample and encode a whole map again. It still writes every tag
that says what the map is, into a template of one pixel.
"""

import math
import struct
from dataclasses import dataclass
from typing import BinaryIO

import numpy as np

from raftmap.geo.maps.tiles import TILE_PX, TileStore, empty_tile, level_shapes, pack

_SUBFILE, _WIDTH, _HEIGHT, _OFFSETS, _SIZES, _NODATA = 254, 256, 257, 324, 325, 42113
_FIRST_PRIVATE = 32768
_LONG, _LONG8 = 4, 16
_TYPE_BYTES = {1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 7: 1, 12: 8}
_CLASSIC_BYTES = 2**32 - 2**28
_MAX_DENSE_TILES = 1024
"""A larger map leaves its empty tiles out. GDAL reads those as nodata, but picture libraries cannot."""
_PROMISES = (
    b"LAYOUT=IFDS_BEFORE_DATA\nBLOCK_ORDER=ROW_MAJOR\nBLOCK_LEADER=SIZE_AS_UINT4\n"
    b"BLOCK_TRAILER=LAST_4_BYTES_REPEATED\nKNOWN_INCOMPATIBLE_EDITION=NO\n "
)
_GHOST = b"GDAL_STRUCTURAL_METADATA_SIZE=%06d bytes\n" % len(_PROMISES) + _PROMISES
"""By this GDAL knows a COG."""

Tags = dict[int, tuple[int, int, bytes]]
"""By number: the type, the count and the values."""


@dataclass(frozen=True)
class _Kind:
    """Classic TIFF or BigTIFF: the first bytes, and the formats of a directory's length and of an offset."""

    magic: bytes
    length: str
    offset: str
    offset_type: int

    def directory(self, tags: Tags, start: int, is_last: bool) -> bytes:
        """A directory that lies at `start`, and after it the values that do not fit in it."""
        room = struct.calcsize(self.offset)
        head, values = struct.pack(self.length, len(tags)), bytearray()
        end = start + len(head) + len(tags) * (4 + 2 * room) + room
        for number, (kind, count, value) in sorted(tags.items()):
            head += struct.pack("<HH", number, kind) + struct.pack(self.offset, count)
            if len(value) <= room:
                head += value.ljust(room, b"\0")
            else:
                head += struct.pack(self.offset, end + len(values))
                values += value + bytes(len(value) % 2)
        return head + struct.pack(self.offset, 0 if is_last else end + len(values)) + values


_CLASSIC = _Kind(b"II*\0", "<H", "<I", _LONG)
_BIG = _Kind(b"II+\0\x08\0\0\0", "<Q", "<Q", _LONG8)


def write_cog(file: BinaryIO, template: bytes, tiles: TileStore) -> None:
    """Write the tiles under the tags of `template`, a classic little-endian TIFF that is tiled and compressed alike."""
    shapes, stored, empty = level_shapes(tiles.grid), tiles.finish(), pack(empty_tile())
    counts = [(-(-height // TILE_PX), -(-width // TILE_PX)) for height, width in shapes]
    sizes = stored
    if math.prod(counts[0]) <= _MAX_DENSE_TILES:
        every = ((level, row, column) for level, count in enumerate(counts) for row, column in np.ndindex(count))
        sizes = dict.fromkeys(every, len(empty)) | stored
    kind = _BIG if sum(sizes.values()) > _CLASSIC_BYTES else _CLASSIC
    tags, tables = _read_tags(template), [np.zeros((2, *count), kind.offset) for count in counts]
    # The smallest overview comes first. Each tile has its size before it, and its last four bytes again after it.
    order, position = sorted(sizes, key=lambda key: (-key[0], key)), len(_header(kind, tags, shapes, tables))
    for level, row, column in order:
        tables[level][:, row, column] = position + 4, sizes[level, row, column]
        position += sizes[level, row, column] + 8
    file.write(_header(kind, tags, shapes, tables))
    for key in order:
        packed = tiles.read(key) if key in stored else empty
        file.write(struct.pack("<I", len(packed)) + packed + packed[-4:])


def _header(kind: _Kind, tags: Tags, shapes: list[tuple[int, int]], tables: list[np.ndarray]) -> bytearray:
    """All that comes before the tiles. Each level's table holds its tiles' offsets, and then their sizes."""
    start = len(kind.magic) + struct.calcsize(kind.offset) + len(_GHOST) + 1
    header = bytearray(kind.magic + struct.pack(kind.offset, start) + _GHOST + b"\0")
    overview = {number: tag for number, tag in tags.items() if number < _FIRST_PRIVATE or number == _NODATA}
    for level, ((height, width), (offsets, sizes)) in enumerate(zip(shapes, tables, strict=True)):
        own = {_WIDTH: _long(width), _HEIGHT: _long(height), _SIZES: _long(sizes)}
        own[_OFFSETS] = kind.offset_type, offsets.size, offsets.tobytes()
        own = (overview | {_SUBFILE: _long(1)} if level else tags) | own
        header += kind.directory(own, len(header), level == len(shapes) - 1)
    return header


def _long(values: int | np.ndarray) -> tuple[int, int, bytes]:
    return _LONG, np.size(values), np.asarray(values, "<u4").tobytes()


def _read_tags(tiff: bytes) -> Tags:
    (start,), tags = struct.unpack_from("<I", tiff, 4), {}
    for place in range(start + 2, start + 2 + 12 * struct.unpack_from("<H", tiff, start)[0], 12):
        number, kind, count, offset = struct.unpack_from("<HHII", tiff, place)
        length = count * _TYPE_BYTES[kind]
        tags[number] = kind, count, tiff[offset if length > 4 else place + 8 :][:length]
    return tags
