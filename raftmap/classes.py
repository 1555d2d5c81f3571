"""Class names and colours."""

import colorsys
from collections.abc import Iterable
from dataclasses import dataclass

from raftmap.errors import RaftmapError

BACKGROUND = "background"
IGNORE = 255
"""In a label mask: left out of loss and scores. In a map: nodata."""
MAX_CLASSES = 255

Colour = tuple[int, int, int]

# Dark water first, then colours that stand out on water and stay apart for colour-blind readers.
_PALETTE: tuple[Colour, ...] = (
    (16, 42, 67),
    (255, 176, 0),
    (220, 38, 127),
    (86, 180, 233),
    (0, 158, 115),
    (240, 228, 66),
    (120, 94, 240),
    (254, 97, 0),
)


def class_key(name: str) -> str:
    """The form in which names are compared: `Raft`, `raft` and `raft ` are one class."""
    return " ".join(name.split()).casefold()


def default_colour(class_id: int) -> Colour:
    """The colour of a class that has none of its own."""
    if class_id < len(_PALETTE):
        return _PALETTE[class_id]
    red, green, blue = colorsys.hsv_to_rgb(class_id * 0.618034 % 1, 0.65, 0.95 - 0.2 * (class_id % 3))
    return round(red * 255), round(green * 255), round(blue * 255)


@dataclass(frozen=True)
class ClassTable:
    """The classes of a dataset, model or map. A class's id is its position."""

    names: tuple[str, ...]
    colours: tuple[Colour, ...]

    @classmethod
    def from_names(cls, names: Iterable[str]) -> "ClassTable":
        """A table with default colours."""
        names = tuple(names)
        if len(names) > MAX_CLASSES:
            raise RaftmapError(f"{len(names)} classes are more than the limit of {MAX_CLASSES}; merge some labels.")
        return cls(names, tuple(default_colour(class_id) for class_id in range(len(names))))

    @classmethod
    def from_json(cls, entries: list[dict]) -> "ClassTable":
        """The inverse of `to_json`."""
        return cls(tuple(entry["name"] for entry in entries), tuple(tuple(entry["colour"]) for entry in entries))

    def to_json(self) -> list[dict]:
        """The table as it is stored in manifests."""
        return [{"name": name, "colour": list(colour)} for name, colour in zip(self.names, self.colours, strict=True)]

    def find(self, name: str) -> int | None:
        """The id of the class with this name, whatever its case and spacing."""
        key = class_key(name)
        return next((class_id for class_id, known in enumerate(self.names) if class_key(known) == key), None)

    def __len__(self) -> int:
        return len(self.names)
