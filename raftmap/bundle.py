"""A model folder, and the `model.json` that describes it."""

import hashlib
import json
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from raftmap import __version__
from raftmap.bands.meaning import BandChoice, Bands, Example, Wanted
from raftmap.classes import ClassTable
from raftmap.errors import RaftmapError, first_line
from raftmap.files.paths import PathLike
from raftmap.files.text import read_versioned

MODEL_FORMAT = 2
MANIFEST = "model.json"
KERAS_FILE = "model.keras"
PARAMETERS_FILE, BACKBONE_FILE = "parameters.npz", "backbone.keras"
"""In place of `KERAS_FILE`, which only Keras can write: the Gaussians, or a classifier's head and its backbone."""
CPU_FILE = "cpu.xml"
INT8_FILE = "cpu-int8.xml"
HELD_OUT_FILE = "held-out.xml"
DIGEST_LETTERS = 16
LEARNT_FROM, MARKS, OWN_MAP = "learnt_from", "marks", "its own map"
"""A setting of models whose scores are not those of a map, and its values."""
RECTANGULAR = "rectangular_classes"
"""A setting: the ids of the classes whose labelled objects were rectangles."""
_REMEDY = "copy or train the model again"


@dataclass(frozen=True)
class Scaling:
    """Statistics of the training pixels, by band. The graph standardises raw values with `mean` and `std`."""

    mean: list[float]
    std: list[float]
    low: list[float]
    high: list[float]

    @classmethod
    def fit(cls, pixels: np.ndarray) -> Scaling:
        """From valid pixels [count, bands]."""
        # Band by band, as hundreds of them in float64 would take gigabytes.
        bands = (band.astype(np.float64) for band in pixels.T)
        rows = [(band.mean(), band.std() or 1, *np.percentile(band, [0.1, 99.9])) for band in bands]
        return cls(*np.transpose(rows).tolist())


@dataclass(frozen=True)
class Colours:
    """What the training imagery looked like, for comparing other imagery with it."""

    with_targets: list[list[float]]
    """The median of each band in some windows that hold a class other than the background."""
    without_targets: list[list[float]]
    tolerance: float
    """How far a window of the same kind of imagery may lie from the nearest of those, in standard deviations."""
    contrast: float
    """Three quarters of the windows with targets have more than this range of brightness."""
    brightest_ground: list[float] | None
    """The first bands of the brightest smooth ground that is labelled as a class. Only what is brighter is cloud."""


@dataclass(frozen=True)
class Footprint:
    """What the network needs of a window, in input pixels."""

    stride_px: int
    """Windows start on multiples of this, and their sides are multiples of it."""
    margin_px: int
    """The context that is read round a tile."""
    logit_px: int
    """The side of the square that one logit stands for, before bilinear upsampling."""
    tile_px: int | None = None
    """For a network that pools over its whole window, the one tile size that it was made for."""
    channels: int = 0
    """For a network that sees each pixel alone, the values that it holds for one. Its windows may be of any size."""

    @property
    def pooled_px(self) -> int:
        """The side of such a network's window, or 0."""
        return self.tile_px + 2 * self.margin_px if self.tile_px else 0


@dataclass(frozen=True)
class Bundle:
    """A trained model, as far as it can be known without loading a framework."""

    path: Path
    kind: str
    classes: ClassTable
    bands: int
    dtype: str
    scaling: Scaling
    footprint: Footprint
    pixel_size_m: float | None = None
    pixel_aspect: float | None = None
    """A training pixel's width on the ground over its height."""
    settings: dict[str, Any] = field(default_factory=dict)
    validation: dict[str, Any] | None = None
    precision_checks: list[dict[str, Any]] = field(default_factory=list)
    checksums: dict[str, str] = field(default_factory=dict)
    probability_offsets: list[float] = field(default_factory=list)
    """For a classifier: what is added to its logits for probabilities, though not for choosing the class."""
    source_bands: list[int] = field(default_factory=list)
    """The `--bands` that it was trained with."""
    colours: Colours | None = None
    held_out: list[str] = field(default_factory=list)
    """Digests of the validation images that it went on to learn. `HELD_OUT_FILE` is the network from before that."""
    learnt: list[str] = field(default_factory=list)
    """Digests of the images that it, or a model that it was adapted from, was trained on."""
    meaning: Bands | None = None
    """The names and units of its bands. Without them, as in format 1, it takes imagery by position and as stored."""
    speck_px: list[int] = field(default_factory=list)
    """For each class, the training pixels below which a patch is mapped as background."""

    @classmethod
    def load(cls, folder: PathLike) -> Bundle:
        """Read the description in a model folder."""
        manifest = Path(folder, MANIFEST)
        if not manifest.is_file():
            raise RaftmapError(
                f"{folder} is not a model: it has no {MANIFEST}; name a folder that `raftmap train` made."
            )
        # Earlier models have none of these.
        stored: dict[str, Any] = {"colours": None, "held_out": [], "learnt": [], "meaning": None, "speck_px": []}
        stored |= read_versioned(manifest, MODEL_FORMAT, _REMEDY)
        try:
            values = {entry.name: stored[entry.name] for entry in fields(cls) if entry.name != "path"}
            values["colours"] = values["colours"] and Colours(**values["colours"])
            values["meaning"] = values["meaning"] and Bands.from_json(values["meaning"])
            amounts = np.sum(values["validation"]["confusion"], axis=1).tolist() if values["validation"] else ()
            values["classes"] = ClassTable.from_json(values["classes"], amounts)
            values["scaling"], values["footprint"] = Scaling(**values["scaling"]), Footprint(**values["footprint"])
            if values["kind"] == "mlc":  # Each class's whitened bands and their squares. Earlier models do not say.
                channels = 2 * len(values["classes"]) * values["bands"]
                values["footprint"] = replace(values["footprint"], channels=channels)
        except (KeyError, TypeError) as error:
            raise RaftmapError(f"{manifest} is damaged or not raftmap's ({first_line(error)}); {_REMEDY}.") from error
        return cls(Path(folder), **values)

    def save(self) -> Bundle:
        """Write `model.json` for the network files that are in the folder, and return what was written."""
        files = sorted(file for file in self.path.iterdir() if file.suffix in (".keras", ".npz", ".xml", ".bin"))
        stored = {"format": MODEL_FORMAT, "raftmap": __version__, **asdict(self)}
        del stored["path"]
        stored |= {"classes": self.classes.to_json(), "checksums": {f.name: _sha256(f.read_bytes()) for f in files}}
        (self.path / MANIFEST).write_text(json.dumps(stored, indent=2, ensure_ascii=False), encoding="utf-8")
        return Bundle.load(self.path)

    def read(self, name: str) -> bytes:
        """A network file's bytes. Damaged weights would give a plausible wrong map, so they are checked."""
        file = self.path / name
        if not file.is_file() or _sha256(content := file.read_bytes()) != self.checksums.get(name):
            raise RaftmapError(f"{file} is missing, damaged or from another model; copy the whole model folder again.")
        return content

    def wanted(self, given: BandChoice = None) -> Wanted:
        """How to read imagery for this model, with the user's `--bands` if there are any."""
        low, high = tuple(self.scaling.low), tuple(self.scaling.high)
        like = Example(self.meaning or Bands.unnamed(self.bands), self.dtype, low, high)
        return replace(Wanted.of(given), like=like, usual=tuple(self.source_bands), as_stored=self.meaning is None)

    @property
    def digest(self) -> str:
        """Identifies the network's weights."""
        return _sha256(json.dumps(self.checksums, sort_keys=True).encode())[:16]

    @property
    def fill(self) -> np.ndarray:
        """The value of each band that the network is shown for nodata and beyond the edge: the training mean."""
        mean = np.array(self.scaling.mean)
        return (mean if np.dtype(self.dtype).kind == "f" else mean.round()).astype(self.dtype)


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
