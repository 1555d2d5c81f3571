"""A sample that is being labelled: its points in the order to show them, its classes, and its answers."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import shapely

from raftmap.analysis.accuracy.reference import CANNOT_TELL, NO_LABEL
from raftmap.analysis.accuracy.sampling import DESIGN_FIELD, PIXEL_FIELD, POINT_FIELD
from raftmap.classes import class_key
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.geo.vectors import Layer, read_layer
from raftmap.review.label_files import label_file


class Sample:
    """Points that are counted from 0 in a random order, so that the order gives nothing away and any start is a sample.

    It may be shared between threads.
    """

    def __init__(self, path: PathLike, label_field: str | None, classes: Sequence[str], scratch: Path) -> None:
        kind = label_file(path)
        self.layer = layer = read_layer(path, every_shape=True)
        if (shapely.get_num_coordinates(layer.geometries) != 1).any():
            raise RaftmapError(
                f"{path} holds other shapes than single points; give the file that `raftmap sample` wrote."
            )
        if (field := layer.label_field(label_field)) is None:
            raise RaftmapError(f"{path} has no field for the answers; add a text field `label`, or give --label-field.")
        labels = layer.values(field)
        self._file = kind(path, layer.find_field(field) or field, scratch)
        if len(self._file.places) != len(labels):
            raise RaftmapError(f"{path} has rows without a point; delete them.")
        self.classes = _tidy(classes) or next(filter(None, map(_listed_classes, self._file.styles())), [])
        if len(self.classes) < 2:
            raise RaftmapError(
                f"{path} has lost the style that lists its classes, or lists only one; name every class, the "
                "background too, with --class."
            )
        for name in (*self.classes, CANNOT_TELL):
            self._file.check_label(name)
        self.order = _order(layer)
        """Each point's place in the layer."""
        spelt = dict.fromkeys(NO_LABEL, "") | {class_key(name): name for name in (*self.classes, CANNOT_TELL)}
        self.labels = [spelt.get(class_key(labels[index]), labels[index]) for index in self.order]
        self._allowed, self._lock = {"", CANNOT_TELL, *self.classes, *self.labels}, threading.Lock()

    def answer(self, point: int, label: str) -> None:
        """Save a point's label, or with an empty one take it back."""
        if not 0 <= point < len(self.labels) or label not in self._allowed:
            raise RaftmapError(f"{self.layer.path} has no such point or class; load the page again.")
        with self._lock:
            self._file.write(self.order[point], label)
            self.labels[point] = label


def _tidy(names: Sequence[str]) -> list[str]:
    keyed = {class_key(name): name.strip() for name in names}
    return [name for key, name in keyed.items() if key not in ("", CANNOT_TELL)]


def _listed_classes(style: str) -> list[str]:
    """The choices that a QGIS style offers for `label`."""
    with suppress(ElementTree.ParseError):
        choices = "fieldConfiguration/field[@name='label']/editWidget[@type='ValueMap']//Option[@type='QString']"
        values = [option.get("value", "") for option in ElementTree.fromstring(style).iterfind(choices)]
        # QGIS writes its choice of null as an identifier in braces.
        return _tidy([value for value in values if not value.startswith("{2839923C-")])
    return []


def _order(layer: Layer) -> list[int]:
    """That of `point`, which `sample` draws at random. Other tools list their points class by class."""
    numbers = layer.values(POINT_FIELD) if layer.find_field(POINT_FIELD) else [""]
    if all(map(str.isdecimal, numbers)) and any(map(layer.find_field, (DESIGN_FIELD, PIXEL_FIELD))):
        return sorted(range(len(numbers)), key=lambda index: int(numbers[index]))
    return np.random.default_rng(0).permutation(len(layer.geometries)).tolist()
