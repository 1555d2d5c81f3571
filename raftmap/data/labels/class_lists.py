"""Class list files: a name on each line, perhaps with the grey level or colour that marks it in masks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from raftmap.classes import BACKGROUND, IGNORE, MAX_CLASSES, ClassTable, class_key
from raftmap.errors import RaftmapError
from raftmap.files.tables import TOTALS
from raftmap.files.text import read_text

CLASS_LIST = "class_names.txt"
IGNORE_LABEL = "__ignore__"
TARGET = "target"
"""The class of labels that come without a name."""
COLOUR = 1 << 24
"""Added to 0xRRGGBB to tell a colour from a grey level."""
MAX_LIST_BYTES = 1 << 20

_HEADINGS = {"class", "classes", "class name", "class names", "label", "labels", "name", "names"}
_SPECIAL_LABELS = dict.fromkeys((BACKGROUND, "_background_", "__background__"), BACKGROUND) | {
    IGNORE_LABEL: IGNORE_LABEL
}
_SEPARATORS = ",;:=\t"


@dataclass(frozen=True)
class ClassList:
    """The class name of each value that masks may hold."""

    names: dict[int, str]
    path: Path | None = None

    @cached_property
    def table(self) -> ClassTable:
        """The classes, each once."""
        return ClassTable.from_names(distinct_names(name for name in self.names.values() if name != IGNORE_LABEL))

    @property
    def by_colour(self) -> bool:
        """Whether the values are colours."""
        return max(self.names) >= COLOUR


def tidy_label(label: str) -> str:
    """A label without stray spaces, and with Labelme's two special labels in one spelling."""
    return _SPECIAL_LABELS.get(class_key(label)) or " ".join(label.split())


def is_name(label: str) -> bool:
    """Whether a label has something in it, and no control characters or broken Unicode."""
    return bool(label.strip()) and not re.search(r"[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff]", label)


def distinct_names(names: Iterable[str]) -> list[str]:
    """The first spelling of each class, in order."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(class_key(name), name)
    return list(first.values())


def numbered_classes(values: Iterable[int]) -> ClassList:
    """Stand-in names for masks of class ids that come without a list."""
    highest = max((value for value in values if value != IGNORE), default=0)
    return ClassList({value: f"class_{value}" if value else BACKGROUND for value in range(highest + 1)})


def read_class_list(path: Path, encoding: str | None = None) -> ClassList:
    """Read a class list. Without values, the first name is 0, the next is 1, and so on."""
    if not path.is_file():
        raise RaftmapError(f"{path} is not a file; give a text file with one class name on each line.")
    lines = [line.strip().strip(_SEPARATORS) for line in read_text(path, encoding, MAX_LIST_BYTES).splitlines()]
    lines = [line for line in lines if not re.match(r"#(?![0-9a-fA-F]{6}\b)|sep$", line)]
    while lines and (
        not lines[-1] or class_key([*_fields(lines[-1], _SEPARATORS), ""][0]).rstrip(" 0123456789") in TOTALS
    ):
        lines.pop()
    blocks = [block.split("\n") for block in re.split("\n\n+", "\n".join(lines).strip())]
    lines = [line for line in lines if line]
    if len(lines) > 4 * MAX_CLASSES:
        raise RaftmapError(f"{path} has {len(lines)} lines, but the limit is {MAX_CLASSES} classes; merge some.")
    entries = [_split(line, _SEPARATORS) for line in lines]
    if not any(entries):
        # `type 1` and `type 2` are names; `0 water` and `1 raft` are values and names.
        spaced = [None if re.search("[,;]", line) else _split(line, _SEPARATORS + " ") for line in lines]
        if all(spaced) and len({entry[1] for entry in spaced if entry}) == len(spaced) > 1:
            entries = spaced
    names = _with_values(lines, entries, path) if any(entries) else _in_order(blocks, path)
    if not set(names.values()) - {IGNORE_LABEL}:
        raise RaftmapError(f"{path} names no classes; write one class name on each line.")
    if unprintable := [name for name in names.values() if not is_name(name)]:
        raise RaftmapError(
            f"{path}: the name {unprintable[0]!r:.60} is empty or holds control characters; type it again."
        )
    if len(distinct_names(names.values())) > MAX_CLASSES:
        raise RaftmapError(f"{path} names more than the limit of {MAX_CLASSES} classes; merge some.")
    return ClassList(names, path)


def _is_heading(line: str) -> bool:
    return class_key(line.replace("_", " ")).strip('"') in _HEADINGS


def _in_order(blocks: list[list[str]], path: Path) -> dict[int, str]:
    """Number names, given as runs of lines. A title taken for a class would shift every id, so doubt is refused."""
    names = [tidy_label(line.strip('"')) for block in blocks for line in block if line]
    if 2 * sum(bool(re.search("[,;]", name)) for name in names) > len(names):
        raise RaftmapError(
            f"{path} has columns other than a name and a value; write one class name on each line, or as in raft,1."
        )
    starts = [index for index, name in enumerate(names) if _is_heading(name) or name in (BACKGROUND, IGNORE_LABEL)]
    first = starts[0] if starts else None
    if first == len(blocks[0]) < len(names) - 1:
        names = names[first:]
    elif first != 0 and (
        (first is not None and names[first] != IGNORE_LABEL and first < len(names) - 1)
        or (len(blocks) == 2 and len(blocks[0]) < len(blocks[1]))
    ):
        raise RaftmapError(
            f"{path}: {names[0]!r:.80} may be a title or class 0; start a title with #, or give each class its "
            "value, as in raft,1."
        )
    names = names[1:] if names and _is_heading(names[0]) else names
    # Labelme's labels.txt starts with `__ignore__`, which it numbers -1.
    return dict(enumerate(names[1:] if names[:1] == [IGNORE_LABEL] else names))


def _with_values(lines: list[str], entries: list[tuple[int, str] | None], path: Path) -> dict[int, str]:
    names: dict[int, str] = {}
    for line, entry in zip(lines, entries, strict=True):
        # Headings and a title come first. A single word there is more likely a class that lacks its value.
        fields = _fields(line, _SEPARATORS)
        if entry is None and not names and (any(map(_is_heading, fields)) or (len(fields) == 1 and " " in line)):
            continue
        if entry is None or entry[0] in names or (names and (entry[0] < COLOUR) != (max(names) < COLOUR)):
            raise RaftmapError(
                f"{path}: the line {line!r:.80} needs a value of its own, of the same kind as the other lines; "
                "write every line as raft,1 or every line as raft,#ffb000."
            )
        names[entry[0]] = entry[1]
    return names if max(names) >= COLOUR else dict(sorted(names.items()))


def _fields(line: str, separators: str) -> list[str]:
    parts = re.findall(f'"[^"]*"|[^"{separators}]+', line)
    return [field for part in parts if (field := part.strip().strip('"'))]


def _split(line: str, separators: str) -> tuple[int, str] | None:
    """A line's value and name, in either order, or None if it is not such a line."""
    fields = _fields(line, separators)
    is_value = [bool(re.fullmatch(r"[0-9]{1,5}(\.0+)?|#[0-9a-fA-F]{6}", field)) for field in fields]
    values = [field for field, flag in zip(fields, is_value, strict=True) if flag]
    name = tidy_label(" ".join(field for field, flag in zip(fields, is_value, strict=True) if not flag))
    if not name or not values or (" " not in separators and is_value.count(False) > 1):
        return None
    if colours := [value for value in values if value.startswith("#")]:
        return (COLOUR + int(colours[0][1:], 16), name) if len(values) == 1 else None
    numbers = [int(float(value)) for value in values]
    if len(numbers) == 3 and max(numbers) <= 255:
        return COLOUR + int.from_bytes(bytes(numbers)), name
    return (numbers[0], name) if len(numbers) == 1 and (" " not in separators or numbers[0] <= 255) else None
