"""Reading a reference's labels as a map's classes."""

import re

import numpy as np

from raftmap.classes import MAX_CLASSES, class_key
from raftmap.errors import RaftmapError
from raftmap.geo.classmap import ClassMap
from raftmap.geo.vectors import Layer

UNLABELLED = -1
_LABEL_FIELDS = ("label", "reference", "truth", "class")


def find_label_field(layer: Layer, field: str | None) -> str | None:
    """The field that was named, or the one with a customary name. None when there is neither."""
    if field is not None:
        return field
    found = [name for name in map(layer.find_field, _LABEL_FIELDS) if name is not None]
    if len(found) > 1:
        raise RaftmapError(f"{layer.path}: {' or '.join(found)} could hold the true class; choose with --label-field.")
    return found[0] if found else None


def read_labels(layer: Layer, field: str | None, class_map: ClassMap) -> tuple[list[str], np.ndarray]:
    """The classes' names, the map's first, and each feature's index into them. A label is a name or a pixel value."""
    if field is None:
        raise RaftmapError(
            f"{layer.path}: say which field holds the true class with --label-field; "
            f"its fields are: {layer.field_list}."
        )
    labels = layer.values(field)
    names = [class_map.name(value) for value in class_map.values]
    by_value = {str(value): index for index, value in enumerate(class_map.values)}
    known = by_value | {class_key(name): index for index, name in enumerate(names)} | {"": UNLABELLED}
    indices = []
    for label in labels:
        number = re.fullmatch(r"(-?\d{1,10})([.,]0+)?", label)
        key = class_key(label) if class_key(label) in known or not number else str(int(number[1]))
        # A map without names lists only the classes that it shows, and the reference may have found another.
        if key not in known and number and not class_map.named and len(names) < MAX_CLASSES:
            known[key] = len(names)
            names.append(key)
        if key not in known:
            raise RaftmapError(
                f"{layer.path}: the {field} '{label}' is not a class of {class_map.path}; "
                f"use one of: {', '.join(names)}."
            )
        indices.append(known[key])
    if max(indices) == UNLABELLED:
        raise RaftmapError(f"{layer.path}: the field '{field}' is empty; fill it in with one of: {', '.join(names)}.")
    return names, np.array(indices)
