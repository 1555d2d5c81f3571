"""TFRecord files of `tf.train.Example`, read and written without the seconds that TensorFlow takes to start."""

import struct
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import google_crc32c
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, text_format
from google.protobuf.message import DecodeError

from raftmap.errors import RaftmapError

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
