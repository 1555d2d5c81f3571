"""Reading a reference's labels as a map's classes."""

import re

import numpy as np

from raftmap.analysis.matching import MASK_VALUE
from raftmap.classes import BACKGROUND, MAX_CLASSES, class_key
from raftmap.errors import RaftmapError
from raftmap.geo.maps.classmap import ClassMap
from raftmap.geo.vectors import Layer

UNLABELLED = -1
_LABEL_FIELDS = ("label", "reference", "truth", "class")
_NUMBER = re.compile(r"(-?\d{1,10})([.,]0+)?")


def find_label_field(layer: Layer, field: str | None) -> str | None:
    """The field that was named, or the one with a customary name. None when there is neither."""
    if field is not None:
        return field
    found = [name for name in map(layer.find_field, _LABEL_FIELDS) if name is not None]
    if len(found) > 1:
        raise RaftmapError(f"{layer.path}: {' or '.join(found)} could hold the true class; choose with --label-field.")
    return found[0] if found else None


def read_labels(layer: Layer, field: str | None, class_map: ClassMap, notes: list[str]) -> tuple[list[str], np.ndarray]:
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
    keys = {label: _key(label, known) for label in dict.fromkeys(labels)}
    if not class_map.named:
        known |= _binary_labels(set(keys.values()) - {""}, class_map, notes)
    for label, key in keys.items():
        if key in known:
            continue
        # A map without names lists only the classes that it shows, and the reference may have found another.
        if class_map.named or not _NUMBER.fullmatch(key) or len(names) == MAX_CLASSES:
            raise RaftmapError(
                f"{layer.path}: the {field} '{label}' is not a class of {class_map.path}; "
                f"use one of: {', '.join(names)}."
            )
        known[key] = len(names)
        names.append(key)
        notes.append(f"The {field} {key} is not a value of the map, and is taken as a class that the map missed.")
    indices = np.array([known[keys[label]] for label in labels])
    if indices.max() == UNLABELLED:
        raise RaftmapError(f"{layer.path}: the field '{field}' is empty; fill it in with one of: {', '.join(names)}.")
    return names, indices


def _key(label: str, known: dict[str, int]) -> str:
    number = _NUMBER.fullmatch(label)
    return str(int(number[1])) if number and class_key(label) not in known else class_key(label)


def _binary_labels(keys: set[str], class_map: ClassMap, notes: list[str]) -> dict[str, int]:
    """On a map of 0 and one other value, the index of labels that can only mean one of the two."""
    if len(class_map.values) != 2 or class_map.values[0] != 0 or len(others := keys - {BACKGROUND, "0"}) != 1:
        return {}
    (label,), target = others, class_map.values[1]
    # A name on its own may as well be the background's.
    is_target = {label, str(target)} == {"1", str(MASK_VALUE)} if _NUMBER.fullmatch(label) else len(keys) > 1
    if not is_target:
        return {BACKGROUND: 0}
    notes.append(f"The map has no class names, and the label '{label}' is taken as its value {target}.")
    return {BACKGROUND: 0, label: 1}
