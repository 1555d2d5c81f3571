"""What a dataset records of its partial labels."""

from dataclasses import dataclass, field

from raftmap.classes import BACKGROUND, choose_background

MARKS_ONLY = (
    "The scores count only the pixels of the marks, so they are not those of a map; `raftmap sample` and "
    "`raftmap assess` measure that."
)


@dataclass(frozen=True)
class Tally:
    """How many marks each class has."""

    outlines: dict[str, int] = field(default_factory=dict)
    others: dict[str, int] = field(default_factory=dict)
    """Sample polygons, strokes and points."""
    complete: bool = False
    """Whether some ground is labelled completely too."""

    def __add__(self, other: Tally) -> Tally:
        pairs = (self.outlines, other.outlines), (self.others, other.others)
        outlines, others = ({name: a.get(name, 0) + b.get(name, 0) for name in a | b} for a, b in pairs)
        return Tally(outlines, others, self.complete or other.complete)

    def __len__(self) -> int:
        return sum(self.outlines.values()) + sum(self.others.values())

    @property
    def alone(self) -> bool:
        """Whether marks are the only labels."""
        return bool(self) and not self.complete

    def describe(self) -> str:
        """The counts as a sentence."""
        counts = [f"{count} outline(s) of {name}" for name, count in self.outlines.items()]
        counts += [f"{count} sample(s) of {name}" for name, count in self.others.items() if count]
        return f"The marks are {', '.join(counts)}. The ground between them is taken as unknown."

    @property
    def background(self) -> str | None:
        """The class that lies round the outlines, or None if the marks do not show one."""
        plain = [name for name in self.others if name not in self.outlines]
        named = [name for name in plain if is_plain(name)]
        if BACKGROUND in plain or (self.outlines and not named and len(plain) < 2):
            return BACKGROUND
        return named[0] if named and (self.outlines or len(plain) == 2) else None


def is_plain(name: str) -> bool:
    """Whether this is a name that only a background has, such as water."""
    return choose_background(("", name), list) is not None
