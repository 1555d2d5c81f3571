"""Reading and writing Labelme's JSON files."""

import base64
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from raftmap.data.labels.class_lists import is_name
from raftmap.data.labels.shapes import FEWEST_POINTS, Shape
from raftmap.errors import RaftmapError
from raftmap.files.text import read_text, refuse_garbled

MAX_JSON_BYTES = 256 << 20
MAX_SHAPE_POINTS = 100_000
MAX_COORDINATE_PX = 10_000_000

# Labelme keeps unknown keys when it saves, but always writes its own version over this one.
_SUGGESTION_VERSION = "5.0.0+raftmap"
_SUGGESTION_KEY = "raftmapSuggestion"
CHECKED_FLAG = "checked"


@dataclass(frozen=True)
class Annotation:
    """The content of one Labelme file."""

    shapes: tuple[Shape, ...]
    degenerate: int
    """How many shapes were left out for having too few points to cover anything."""
    image_path: str
    image_data: str | None
    """The embedded image, still in base64."""
    size: tuple[int, int] | None
    """Height and width, where the file states them."""
    unchecked: bool
    """Whether this is a model's suggestion that nobody has saved since."""
    flags: tuple[str, ...]
    """The flags of the whole image that are ticked."""


def read_annotation(path: Path, encoding: str | None = None) -> Annotation | None:
    """Read a file of any version of Labelme or X-AnyLabeling. None means that it is some other kind of JSON."""
    try:
        document = json.loads(read_text(path, encoding, MAX_JSON_BYTES))
    except RecursionError:
        raise RaftmapError(f"{path} nests deeper than the limit of about 1,000 levels; remove it.") from None
    except ValueError as error:
        raise RaftmapError(f"{path} is not valid JSON ({error}); save it again in Labelme, or remove it.") from None
    if not isinstance(document, dict) or not {"imagePath", "imageData"} & document.keys():
        return None
    try:
        annotation = _parse(document)
    except ValueError as error:
        raise RaftmapError(f"{path}: {error}; correct the file in Labelme, or remove it.") from None
    refuse_garbled((shape.label for shape in annotation.shapes), encoding, path)
    return annotation


def decode_base64(text: Any) -> bytes:
    """The bytes of an embedded picture. Bad text gives none, which then fails as a damaged picture does."""
    try:
        return base64.b64decode(text)
    except (TypeError, ValueError):
        return b""


def write_suggestion(path: Path, image_name: str, size: tuple[int, int], polygons: list[tuple[str, Any]]) -> None:
    """Write a model's polygons, each a label and its [N, 2] points, marked as not yet checked by a person."""
    shapes = [
        {"label": label, "points": np.asarray(points, float).tolist(), "group_id": None, "description": "",
         "shape_type": "polygon", "flags": {}, "mask": None}
        for label, points in polygons
    ]  # fmt: skip
    document = {
        "version": _SUGGESTION_VERSION,
        # Labelme saves only after a change. Ticking this is the change to make when the polygons are already right.
        "flags": {CHECKED_FLAG: False},
        "shapes": shapes,
        "imagePath": image_name,
        "imageData": None,
        "imageHeight": size[0],
        "imageWidth": size[1],
        _SUGGESTION_KEY: _digest([_parse_shape(shape, 0) for shape in shapes]),
    }
    path.write_text(json.dumps(document), encoding="utf-8")


def _parse(document: dict[str, Any]) -> Annotation:
    entries = document.get("shapes")
    if not isinstance(entries, list):
        raise ValueError("it has no list of shapes")
    shapes = [_parse_shape(entry, number) for number, entry in enumerate(entries, 1)]
    whole = tuple(shape for shape in shapes if len(shape.points) >= FEWEST_POINTS[shape.kind])
    image_path, image_data = document.get("imagePath") or "", document.get("imageData") or None
    if not isinstance(image_path, str) or not isinstance(image_data, str | None):
        raise ValueError("imagePath and imageData must be text")
    size = document.get("imageHeight"), document.get("imageWidth")
    try:
        # X-AnyLabeling writes -1 for a size that it does not know.
        height, width = (int(float(side or 0)) for side in size)
    except (TypeError, ValueError, OverflowError):
        raise ValueError("imageHeight and imageWidth must be numbers") from None
    flags = document.get("flags")
    ticked = tuple(name for name, value in flags.items() if value is True) if isinstance(flags, dict) else ()
    unchecked = (
        document.get("version") == _SUGGESTION_VERSION
        and document.get(_SUGGESTION_KEY) == _digest(shapes)
        and CHECKED_FLAG not in ticked
    )
    stated = (height, width) if height > 0 and width > 0 else None
    named = (name for name in ticked if name != CHECKED_FLAG and is_name(name))
    return Annotation(whole, len(shapes) - len(whole), image_path, image_data, stated, unchecked, tuple(named))


def _parse_shape(entry: Any, number: int) -> Shape:
    if not isinstance(entry, dict):
        raise ValueError(f"shape {number} is not an object")
    label, kind, points = entry.get("label"), entry.get("shape_type") or "polygon", entry.get("points")
    if type(label) is int:
        label = str(label)
    if not isinstance(label, str) or not is_name(label):
        raise ValueError(f"shape {number} has no label, or one with control characters")
    if not isinstance(kind, str) or (kind := kind.strip().lower()) not in FEWEST_POINTS:
        raise ValueError(f"shape {number} is of type {kind!r:.40}, which is not one of {', '.join(FEWEST_POINTS)}")
    if isinstance(points, list) and len(points) > MAX_SHAPE_POINTS:
        raise ValueError(f"shape {number} has {len(points):,} points, more than the limit of {MAX_SHAPE_POINTS:,}")
    try:
        xy = np.array(points, np.float64) if points != [] else np.empty((0, 2))
    except (TypeError, ValueError, OverflowError):
        xy = np.empty(0)
    if xy.shape[1:] != (2,) or not (np.abs(xy) <= MAX_COORDINATE_PX).all():
        raise ValueError(f"the points of shape {number} are not pairs of numbers within {MAX_COORDINATE_PX:,} px")
    if kind == "circle" and len(xy) > 2:
        raise ValueError(f"shape {number} is a circle of {len(xy)} points, not a centre and a point on the rim")
    return Shape(label, kind, xy, decode_base64(entry.get("mask")) if kind == "mask" else None)


def _digest(shapes: list[Shape]) -> str:
    content = [(shape.label, shape.kind, shape.points.tolist()) for shape in shapes]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]
