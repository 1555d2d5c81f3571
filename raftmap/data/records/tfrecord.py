"""TFRecord files without TensorFlow, and labelled images as records with the keys of the official DeepLab scripts."""

import struct
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import google_crc32c
import numpy as np
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, text_format
from google.protobuf.message import DecodeError

from raftmap.classes import IGNORE
from raftmap.errors import RaftmapError
from raftmap.files.png import SIGNATURE, encode_png
from raftmap.geo.imagery.nodata import is_usual_fill
from raftmap.geo.imagery.pictures import Picture, open_picture, read_picture

Features = Mapping[str, Any]
"""Values are bytes or int."""

# The part of TensorFlow's example.proto that segmentation records use. Other kinds of feature are passed over.
_SCHEMA = """
name: "example.proto" syntax: "proto3"
message_type { name: "Bytes" field { name: "value" number: 1 type: TYPE_BYTES label: LABEL_REPEATED } }
message_type { name: "Ints" field { name: "value" number: 1 type: TYPE_INT64 label: LABEL_REPEATED } }
message_type { name: "Feature" field { name: "bytes" number: 1 type_name: "Bytes" }
                               field { name: "ints" number: 3 type_name: "Ints" } }
message_type { name: "Entry" field { name: "key" number: 1 type: TYPE_STRING }
                             field { name: "value" number: 2 type_name: "Feature" } }
message_type { name: "Features" field { name: "entries" number: 1 type_name: "Entry" label: LABEL_REPEATED } }
message_type { name: "Example" field { name: "features" number: 1 type_name: "Features" } }
"""
_IMAGE, _MASK = "image/encoded", "image/segmentation/class/encoded"
_OBSERVED = "image/observed/encoded"


@cache
def _example_type() -> Any:
    pool = descriptor_pool.DescriptorPool()
    pool.Add(text_format.Parse(_SCHEMA, descriptor_pb2.FileDescriptorProto()))
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("Example"))


def _checksum(data: bytes) -> bytes:
    crc = google_crc32c.value(data)
    return struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF)


def pack_record(features: Features) -> bytes:
    """One whole record. A TFRecord file is such records end to end."""
    example = _example_type()()
    for key, value in features.items():
        feature = example.features.entries.add(key=key).value
        (feature.bytes if isinstance(value, bytes) else feature.ints).value.append(value)
    data = example.SerializeToString()
    length = struct.pack("<Q", len(data))
    return b"".join([length, _checksum(length), data, _checksum(data)])


def read_records(path: Path, offset: int = 0) -> Iterator[tuple[int, Features]]:
    """Each record of a file from `offset` on, with the offset at which it starts."""
    with path.open("rb") as file:
        file.seek(offset)
        while header := file.read(12):
            try:
                example = _example_type().FromString(_read_data(file, header))
            except DecodeError:
                raise RaftmapError(
                    f"{path} is damaged, cut short or compressed at byte {offset}; write the records again."
                ) from None
            values = ((e.key, e.value.bytes.value or e.value.ints.value) for e in example.features.entries)
            yield offset, {key: value[0] for key, value in values if value}
            offset = file.tell()


def _read_data(file: BinaryIO, header: bytes) -> bytes:
    length = int.from_bytes(header[:8], "little")
    if header[8:] != _checksum(header[:8]) or length >= 1 << 31:
        raise DecodeError
    data = file.read(length)
    if file.read(4) != _checksum(data):
        raise DecodeError
    return data


def encode_example(name: str, site: str, picture: Picture, mask: np.ndarray) -> Features:
    """The features of one record. Pixels are never changed: a JPEG keeps its own bytes."""
    height, width, bands = picture.shape
    if (bands, picture.dtype) == (3, "uint8"):
        encoded = picture.encoded or encode_png(picture.pixels)
        kind = b"png" if encoded.startswith(SIGNATURE) else b"jpeg"
    else:
        encoded, kind = picture.pixels.astype(np.dtype(picture.dtype).newbyteorder("<"), copy=False).tobytes(), b"raw"
    return {
        _IMAGE: encoded,
        "image/filename": name.encode(errors="replace"),
        "image/format": kind,
        "image/height": height,
        "image/width": width,
        "image/channels": bands,
        "image/dtype": picture.dtype.encode(),
        "image/site": site.encode(errors="replace"),
        _OBSERVED: b"" if picture.valid is None else encode_png(picture.valid.view(np.uint8)),
        _MASK: encode_png(mask),
        "image/segmentation/class/format": b"png",
    }


def example_name(features: Features) -> tuple[str, str]:
    """A record's image name and site. The official scripts record no site."""
    name, site = features.get("image/filename", b""), features.get("image/site", b".")
    return name.decode(errors="replace"), site.decode(errors="replace")


def example_jpeg(features: Features) -> bytes | None:
    """A record's image as a JPEG file, if it is one."""
    return features[_IMAGE] if features["image/format"] == b"jpeg" else None


def decode_mask(features: Features, origin: str) -> np.ndarray:
    """A record's class ids, uint8 [H, W]."""
    if _IMAGE not in features or _MASK not in features:
        raise RaftmapError(f"{origin} lacks {_IMAGE} or {_MASK}; only DeepLab segmentation records can be read.")
    with open_picture(features[_MASK], f"{origin}: a mask") as image:
        if image.mode not in ("L", "P"):
            raise RaftmapError(f"{origin} holds a mask of mode {image.mode}; write one-channel masks of class ids.")
        return np.array(image)


def decode_example(features: Features, origin: str) -> tuple[Picture, np.ndarray]:
    """A record's image, with where it was observed, and its mask."""
    mask = decode_mask(features, origin)
    picture = _decode_image(features, origin, mask.shape)
    if features.get(_OBSERVED):
        with open_picture(features[_OBSERVED], f"{origin}: a mask") as image:
            picture.valid = np.asarray(image) != 0
    elif _OBSERVED not in features and "image/dtype" in features and (ignored := mask == IGNORE).any():
        # raftmap 0.1.0 marked nodata only as ignored, like unlabelled imagery.
        picture.valid = ~(ignored & is_usual_fill(picture.pixels))
    return picture, mask


def _decode_image(features: Features, origin: str, size: tuple[int, ...]) -> Picture:
    if features.get("image/format") != b"raw":
        # TensorFlow ignores EXIF, so the mask of a record belongs to the pixels as they are stored.
        return read_picture(features[_IMAGE], None, f"{origin}: an image", upright=False)
    try:
        dtype = np.dtype(features["image/dtype"].decode()).newbyteorder("<")
        pixels = np.frombuffer(features[_IMAGE], dtype).reshape(*size, features["image/channels"])
    except KeyError, TypeError, ValueError:
        raise RaftmapError(f"{origin} holds a raw image that does not fit its size and type; write it again.") from None
    return Picture(pixels.copy())
