"""Labelled images as records with the keys of the official DeepLab scripts."""

from collections.abc import Sequence

import numpy as np

from raftmap.data.records.tfrecord import Features
from raftmap.errors import RaftmapError
from raftmap.files.png import SIGNATURE, encode_png
from raftmap.geo.imagery.pictures import ImageData, open_picture, read_picture, select_bands

_IMAGE, _MASK = "image/encoded", "image/segmentation/class/encoded"


def encode_example(name: str, site: str, picture: ImageData, mask: np.ndarray) -> Features:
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


def decode_example(features: Features, origin: str, bands: Sequence[int] | None = None) -> tuple[ImageData, np.ndarray]:
    """A record's image and mask."""
    mask = decode_mask(features, origin)
    if features.get("image/format") != b"raw":
        # TensorFlow ignores EXIF, so the mask of a record belongs to the pixels as they are stored.
        return read_picture(features[_IMAGE], bands, f"{origin}: an image", upright=False), mask
    try:
        dtype = np.dtype(features["image/dtype"].decode()).newbyteorder("<")
        pixels = np.frombuffer(features[_IMAGE], dtype).reshape(*mask.shape, features["image/channels"])
    except (KeyError, TypeError, ValueError):
        raise RaftmapError(f"{origin} holds a raw image that does not fit its size and type; write it again.") from None
    return ImageData(select_bands(pixels.copy(), bands, origin)), mask
