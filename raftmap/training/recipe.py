"""Training settings, and the TOML recipes that hold them. The defaults are `models/default.toml`."""

import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, get_type_hints

from raftmap.classes import class_key
from raftmap.errors import RaftmapError, first_line
from raftmap.files.paths import PathLike
from raftmap.networks.design import TRANSFORMER, WINDOW_PX, DeepLabDesign
from raftmap.settings import among, between

_PACKAGE = Path(__file__).parents[1]
# An installed package carries models/ as recipes/.
RECIPES = _PACKAGE / "recipes" if (_PACKAGE / "recipes").is_dir() else _PACKAGE.parent / "models"
_MAX_BYTES = 1 << 16


@dataclass(frozen=True)
class Optimising:
    """How to optimise."""

    weights: str
    batch_size: int = field(metadata=between(1, 1024))
    optimiser: str = field(metadata=among("adamw", "sgd"))
    learning_rate: float = field(metadata=between(1e-8, 1))
    weight_decay: float = field(metadata=between(0, 1))
    frozen_norms: bool
    precision: str = field(metadata=among("auto", "float32", "bfloat16", "float16"))
    minutes: float = field(metadata=between(0.001, 100_000))
    steps: int = field(metadata=between(0, 10**9))
    seed: int = field(metadata=between(0, 2**31 - 1))

    def __post_init__(self) -> None:
        if self.batch_size == 1 and not self.frozen_norms:
            raise RaftmapError("Batch norm cannot learn from one image; raise batch_size, or set frozen_norms = true.")

    def share_spent(self, steps: int, seconds: float) -> float:
        """Of the budget."""
        return steps / self.steps if self.steps else seconds / (60 * self.minutes)


@dataclass(frozen=True)
class Fitting(Optimising):
    """How to optimise DeepLab."""

    dice_weight: float = field(metadata=between(0, 100))
    held_out: float = field(metadata=between(0.1, 1))


@dataclass(frozen=True)
class Augmentation:
    """How crops are drawn from the training images."""

    crop_px: int = field(metadata=between(32, 2048))
    focus: float = field(metadata=between(0, 0.95))
    clutter: float = field(metadata=between(0, 0.95))
    scale: float = field(metadata=between(1, 4))
    aspect: float = field(metadata=between(1, 2))
    rotation_deg: float = field(metadata=between(0, 45))
    colour: float = field(metadata=between(0, 2))
    other_dates: float = field(metadata=between(0, 1))


@dataclass(frozen=True)
class Recipe:
    """Every setting of a DeepLab run."""

    network: DeepLabDesign
    fitting: Fitting
    augmentation: Augmentation

    def __post_init__(self) -> None:
        window_px = WINDOW_PX * self.network.downscale
        if self.network.backbone == TRANSFORMER and self.augmentation.crop_px % window_px:
            raise RaftmapError(f"{TRANSFORMER} needs a crop_px that {window_px} divides; use --recipe accurate.")


def recipe_names(folder: Path = RECIPES) -> list[str]:
    """The recipes that come with raftmap."""
    return sorted(file.stem for file in folder.glob("*.toml"))


def load_recipe(recipe: PathLike = "default", **changes: Any) -> Recipe:
    """A DeepLab recipe."""
    return read_recipe(Recipe, RECIPES, recipe, **changes)


def named_settings(recipe: PathLike) -> dict[str, Any]:
    """The settings that a DeepLab recipe fixes itself, and does not leave to the default."""
    return {} if recipe == "default" else _read(_locate(RECIPES, recipe), Recipe)


def read_recipe[Settings](kind: type[Settings], folder: Path, recipe: PathLike, **changes: Any) -> Settings:
    """The folder's default, changed by the named recipe or TOML file, and then by `changes` that are not None."""
    path = _locate(folder, recipe)
    values, chosen = _read(folder / "default.toml", kind), _read(path, kind)
    flags = {key: value for key, value in changes.items() if value is not None}
    if "minutes" in flags and "steps" in flags:
        raise RaftmapError("--minutes and --steps are both budgets; give one of them.")
    for layer in (chosen, flags):
        # A budget in minutes ends one in steps, and a count of blocks means nothing for another backbone.
        values |= {"steps": 0} if "minutes" in layer else {}
        values |= {"blocks": 0} if layer.get("backbone", values["backbone"]) != values["backbone"] else {}
        values |= layer

    def build(section: Any) -> Any:
        for entry in fields(section):
            origin = f"--{entry.name}" if entry.name in flags else f"{path}: {entry.name}"
            values[entry.name] = _checked(values[entry.name], entry.type, entry.metadata, origin)
        return section(**{entry.name: values[entry.name] for entry in fields(section)})

    return kind(*map(build, get_type_hints(kind).values()))


def _locate(folder: Path, recipe: PathLike) -> Path:
    names = recipe_names(folder)
    path = folder / f"{recipe}.toml" if recipe in names else Path(recipe)
    if not path.is_file():
        raise RaftmapError(f"{recipe} is no recipe; name a TOML file, or one of {', '.join(names)}.")
    return path


def _read(path: Path, recipe: type) -> dict[str, Any]:
    """A recipe's settings by name. No two sections share a name."""
    if path.stat().st_size > _MAX_BYTES:
        raise RaftmapError(f"{path} is larger than the limit of {_MAX_BYTES >> 10} KB for a recipe; name a recipe.")
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise RaftmapError(f"{path} is not valid UTF-8 TOML ({first_line(error)}); correct it.") from error
    sections = {name: [entry.name for entry in fields(kind)] for name, kind in get_type_hints(recipe).items()}
    values = {}
    for section, table in document.items():
        known = sections.get(class_key(section))
        if known is None or not isinstance(table, dict):
            raise RaftmapError(f"{path}: {section} is no section; put settings under [{'], ['.join(sections)}].")
        for key, value in table.items():
            if class_key(key) not in known or class_key(key) in values:
                raise RaftmapError(f"{path}: {key} is unknown or repeated; [{section}] takes {', '.join(known)}.")
            values[class_key(key)] = value
    if not values:
        raise RaftmapError(f"{path} holds no setting; restore it, or leave --recipe out.")
    return values


def _checked(value: Any, kind: Any, rule: Any, origin: str) -> Any:
    if kind == tuple[int, ...]:
        if not isinstance(value, list) or not 1 <= len(value) <= 8:
            raise RaftmapError(f"{origin} is {value!r}; give a list of 1 to 8 whole numbers, such as [1, 2, 3].")
        return tuple(_checked(item, int, rule, origin) for item in value)
    if type(value) is not kind and (type(value), kind) != (int, float):
        wanted = {int: "a whole number", float: "a number", bool: "true or false"}.get(kind, "text")
        raise RaftmapError(f"{origin} is {value!r}; give {wanted}.")
    if "among" in rule:
        value = class_key(value) if kind is str else value
        if value not in rule["among"]:
            raise RaftmapError(f"{origin} is {value!r}; choose one of {', '.join(map(str, rule['among']))}.")
    if "between" in rule and not rule["between"][0] <= value <= rule["between"][1]:
        raise RaftmapError("{} is {}; give a value from {:g} to {:g}.".format(origin, value, *rule["between"]))
    return kind(value)
