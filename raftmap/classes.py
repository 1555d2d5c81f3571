"""Class names and colours."""

import colorsys
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from raftmap.errors import RaftmapError

BACKGROUND = "background"
IGNORE = 255
"""In a label mask: left out of loss and scores. In a map: nodata."""
MAX_CLASSES = 255

BACKGROUND_SHARE = 0.7
"""A class that covers more than this is what the others lie on."""
BACKGROUND_NAMES = (BACKGROUND, "_background_", "__background__", "背景")
_WATER_NAMES = ("water", "sea", "seawater", "sea water", "open water", "ocean", "水", "水体", "海水", "海")
_REST_NAMES = ("other", "others", "none", "bg", "unclassified", "其他")
_LAND_NAMES = ("land", "ground", "陆地")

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
    """The form in which names are compared: `Raft`, `raft` and `raft ` are one class, however they are typed."""
    return " ".join(unicodedata.normalize("NFKC", name).split()).casefold()


def default_colour(class_id: int) -> Colour:
    """The colour of a class that has none of its own."""
    if class_id < len(_PALETTE):
        return _PALETTE[class_id]
    red, green, blue = colorsys.hsv_to_rgb(class_id * 0.618034 % 1, 0.65, 0.95 - 0.2 * (class_id % 3))
    return round(red * 255), round(green * 255), round(blue * 255)


def choose_background(names: Sequence[str], amounts: Callable[[], Sequence[float]]) -> int | None:
    """The class that holds no objects, where nothing records it, or None in land cover, which has no such class.

    `amounts` gives the pixels of each class. It is called only if the names do not tell.
    """
    keys = list(map(class_key, names))
    if named := [index for index, key in enumerate(keys) if key in BACKGROUND_NAMES]:
        return named[0]
    plain = [index for index, key in enumerate(keys) if key in (*_WATER_NAMES, *_REST_NAMES)]
    if len(names) == 2 and len(plain) == 1 and not set(keys) & set(_LAND_NAMES):
        return plain[0]
    counts = list(amounts())
    if not any(counts):
        return None
    commonest = counts.index(max(counts))
    return commonest if len(names) == 2 or commonest in plain or max(counts) > BACKGROUND_SHARE * sum(counts) else None


@dataclass(frozen=True)
class ClassTable:
    """The classes of a dataset, model or map. A class's id is its position."""

    names: tuple[str, ...]
    colours: tuple[Colour, ...]
    background: int | None = None
    """The class that has area but no objects, if there is one. It may have any id."""

    @classmethod
    def from_names(cls, names: Iterable[str], amounts: Sequence[float] = ()) -> ClassTable:
        """A table with default colours, and the background that its names and `amounts` of pixels show."""
        names = tuple(names)
        if len(names) > MAX_CLASSES:
            raise RaftmapError(f"{len(names)} classes are more than the limit of {MAX_CLASSES}; merge some labels.")
        return cls(names, ()).with_background(choose_background(names, lambda: amounts))

    @classmethod
    def from_json(cls, entries: list[dict], amounts: Sequence[float] = ()) -> ClassTable:
        """The inverse of `to_json`. Tables of raftmap 0.1.0 record no background, so theirs is chosen."""
        names, marks = tuple(entry["name"] for entry in entries), [entry.get(BACKGROUND) for entry in entries]
        recorded = marks.index(True) if True in marks else None
        background = choose_background(names, lambda: amounts) if None in marks else recorded
        return cls(names, tuple(tuple(entry["colour"]) for entry in entries), background)

    def to_json(self) -> list[dict]:
        """The table as it is stored in manifests."""
        return [
            {"name": name, "colour": list(colour), BACKGROUND: class_id == self.background}
            for class_id, (name, colour) in enumerate(zip(self.names, self.colours, strict=True))
        ]

    def with_background(self, background: int | None) -> ClassTable:
        """The table with this background, in default colours, of which the darkest goes to it."""
        order = sorted(range(len(self)), key=lambda class_id: class_id != background)
        return replace(
            self, colours=tuple(default_colour(order.index(c)) for c in range(len(self))), background=background
        )

    @property
    def targets(self) -> list[int]:
        """The ids of all classes but the background."""
        return [class_id for class_id in range(len(self)) if class_id != self.background]

    @property
    def background_name(self) -> str | None:
        """The name of the background."""
        return None if self.background is None else self.names[self.background]

    def find(self, name: str) -> int | None:
        """The id of the class with this name, whatever its case and spacing."""
        key = class_key(name)
        return next((class_id for class_id, known in enumerate(self.names) if class_key(known) == key), None)

    def __len__(self) -> int:
        return len(self.names)
