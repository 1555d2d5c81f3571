"""Whether a model can map some imagery, found without labels.

Windows of the imagery are mapped as they are, and again after they are given the colours of the training imagery. A
model that gives the same area both times is not misled by the difference. An empty sea is empty both times.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from raftmap.bundle import CPU_FILE, Bundle
from raftmap.classes import IGNORE
from raftmap.errors import UnsuitableImageryError
from raftmap.geo.imagery.mosaic import ArrayImagery
from raftmap.inference.predictor import Predictor
from raftmap.inference.screening.spots import Spot
from raftmap.parallel import map_ahead

_PASSED, _DOUBTFUL, _REFUSED = range(3)
_COLOUR = "The imagery's colours mislead the model, which maps {} in sampled windows than in familiar colours"
_LOCAL_COLOUR = "Some ground, perhaps land, has unfamiliar colours, and the model maps {} than in familiar ones"
_CONTRAST = "The imagery is too faint for the model, which maps {} in sampled windows than with more contrast"

_COLOUR_LIMITS = (0.04, 0.05)
"""The share of the area that may move without a doubt, and without a refusal."""
_CONTRAST_LIMITS = (0.1, 0.15)
_LOCAL_LIMIT = 0.2
_SHARE_OF_OWN_ERROR = 0.28
_EARLIER_CONTRAST_LIMITS = (0.12, 0.2)
"""For a model that does not record its contrast, and may be as sensitive on its own imagery."""
_FAINT = 0.8
_GAIN = 1.5
_FAMILIAR_SHARE = 0.3
_FOUND_SHARE = 0.25
_CELL_PX = 64
_SIGNIFICANT = 3
"""In standard errors over cells: one object that comes and goes, or a few specks, prove nothing."""
_LEAST_MOVED_SHARE = 0.0005
_LEAST_TARGET_SHARE = 0.01
_BACKGROUND_SHARE = 0.6
_MAX_REPEATED = 40
_LEAST_SPOTS = 8
_MAX_SPOTS = 96
_LIGHT_BYTES = 1 << 20


@dataclass(frozen=True)
class Suitability:
    """The result of the check."""

    verdict: Literal["passed", "doubtful", "forced", "unchecked"] = "unchecked"
    windows: int = 0
    area_shift: float = 0.0
    """The windows' mapped area over their area in familiar colours, less 1. It is 0 where chance could explain it."""
    doubts: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        """The check as a map's provenance records it, without its doubts."""
        return {"verdict": self.verdict, "windows": self.windows, "area_shift": round(self.area_shift, 4)}


def spots_wanted(bundle: Bundle) -> int:
    """How many windows to look at: fewer for a heavy network, so that the check stays short."""
    if bundle.kind != "deeplab":
        return _MAX_SPOTS
    weights = bundle.path / CPU_FILE.replace(".xml", ".bin")
    work = (weights.stat().st_size if weights.is_file() else 0) * 4 / bundle.settings["network"]["downscale"] ** 2
    return max(round(_MAX_SPOTS * _LIGHT_BYTES / max(work, _LIGHT_BYTES)), _LEAST_SPOTS)


def check_suitability(predictor: Predictor, spots: Sequence[Spot], source: object, force: bool) -> Suitability:
    """Judge the model on these windows of `source`. Imagery that it cannot map is refused, unless that is forced."""
    if predictor.bundle.kind not in ("deeplab", "mlc"):
        return Suitability()  # Nothing is known of the imagery that it was trained on.
    if not spots:
        return Suitability(doubts=["Too little of the imagery is clear and valid to check that the model suits it."])
    offsets = colour_offsets(predictor.bundle, np.array([spot.colour for spot in spots]))
    if not offsets.any() and not _faint(predictor.bundle, max(spot.contrast for spot in spots)):
        return Suitability("passed", len(spots))
    trial = _Trial(predictor, spots, offsets)
    finding = trial.by_colour()
    if finding.level < _REFUSED and trial.seeks_objects():
        finding = max(finding, trial.by_contrast(), key=lambda found: found.level)
    if finding.level == _PASSED:
        return Suitability("passed", len(spots), finding.shift)
    if finding.level == _DOUBTFUL:
        doubt = f"The hectares are in doubt. {finding}. Check them against a labelled sample."
        return Suitability("doubtful", len(spots), finding.shift, [doubt])
    if force:
        doubt = f"The map was forced, and its hectares are probably wrong. {finding}."
        return Suitability("forced", len(spots), finding.shift, [doubt])
    cure = "Draw a few marks on this imagery, and adapt the model to them with `raftmap train deeplab --from`"
    if predictor.bundle.kind == "mlc" or predictor.bundle.colours is None:
        cure = "Run `raftmap train deeplab` on the same labels, which gives a model that bears other colours"
    raise UnsuitableImageryError(f"{predictor.bundle.path} cannot map {source}. {finding}. {cure}; --force goes on.")


class _Finding(NamedTuple):
    shift: float
    level: int
    cause: str

    def __str__(self) -> str:
        amount = (
            f"{abs(self.shift):.0%} {'less' if self.shift < 0 else 'more'}" if self.shift < 9 else "many times more"
        )
        return self.cause.format(amount)


class _Trial:
    """A model's areas on some windows, under changes of colour."""

    def __init__(self, predictor: Predictor, spots: Sequence[Spot], offsets: np.ndarray) -> None:
        self._shared, self._bundle, self._spots = predictor, predictor.bundle, spots
        self._offsets = offsets
        self._plain = self._count(range(len(spots)), lambda _: None)
        moved = np.flatnonzero(self._offsets.any(axis=1)).tolist()
        self._matched = self._plain | self._count(moved, lambda index: (self._offsets[index], 1))

    @cached_property
    def _predictor(self) -> Predictor:
        """A cluster takes no pixels, and a GPU would compile for each size of window.

        Specks are kept, or objects that a change of colour has broken up would look like an empty sea.
        """
        shared = self._shared
        local = shared.engine.setup.name == "openvino" and not hasattr(shared.engine, "label_runs")
        return Predictor(replace(self._bundle, speck_px=[]), shared.engine if local else "openvino", "float32")

    def by_colour(self) -> _Finding:
        """How the area moves when each window is given familiar colours."""
        shift, real = _shift(self._plain, self._matched)
        if not real or abs(shift) <= _COLOUR_LIMITS[0]:
            return _Finding(shift if real else 0.0, _PASSED, _COLOUR)
        # A mudflat in the colours of water may pass for rafts. A real change of colour also alters the objects that the
        # model does find, or shows when a whole scene is moved only as far as its most familiar windows need.
        for second, real in self._second_opinions():
            if real and second * shift > 0 and abs(second) > max(_COLOUR_LIMITS[0], min(abs(shift), 1) / 4):
                return _Finding(shift, _REFUSED if abs(shift) > _refusal_limit(self._bundle) else _DOUBTFUL, _COLOUR)
        return _Finding(shift, _DOUBTFUL if abs(shift) > _LOCAL_LIMIT else _PASSED, _LOCAL_COLOUR)

    def _second_opinions(self) -> Iterator[tuple[float, bool]]:
        if not _goes_by_colour(self._bundle):
            yield _shift(self._plain, {index: self._matched[index] for index in self._found()})
        scenes, offsets = np.array([spot.scene for spot in self._spots]), {}
        lengths = np.abs(self._offsets / self._bundle.scaling.std).max(axis=1)
        for scene in set(scenes):
            familiar = (scenes == scene) & (lengths <= np.quantile(lengths[scenes == scene], _FAMILIAR_SHARE))
            offsets[scene] = np.median(self._offsets[familiar], axis=0)
        changed = sorted(self._plain, key=lambda i: -np.abs(self._plain[i] - self._matched[i]).sum())[:_MAX_REPEATED]
        yield _shift(self._plain, self._plain | self._count(changed, lambda index: (offsets[scenes[index]], 1)))

    def _found(self) -> list[int]:
        """The windows that hold targets in familiar colours, and show a good part of them as they are."""
        return [
            index
            for index, cells in self._matched.items()
            if _LEAST_TARGET_SHARE * cells.sum() < cells[:, 1:].sum() < self._plain[index][:, 1:].sum() / _FOUND_SHARE
        ]

    def seeks_objects(self) -> bool:
        """Whether the model finds objects on a background. In land cover, more contrast is another colour."""
        areas = np.concatenate(list(self._matched.values())).sum(axis=0)
        return bool(areas[0] > _BACKGROUND_SHARE * areas.sum())

    def by_contrast(self) -> _Finding:
        """How the area of objects moves when they stand out more. Waves on an empty sea would prove nothing."""
        found = self._found()[:_MAX_REPEATED]
        if not found or not _faint(self._bundle, float(np.median([self._spots[index].contrast for index in found]))):
            return _Finding(0, _PASSED, _CONTRAST)
        shift, real = _shift(self._plain, self._count(found, lambda index: (self._offsets[index], _GAIN)))
        limits = _CONTRAST_LIMITS if self._bundle.colours else _EARLIER_CONTRAST_LIMITS
        return _Finding(shift, real * sum(shift < -limit for limit in limits), _CONTRAST)

    def _count(
        self, indexes: Sequence[int], tint: Callable[[int], tuple[np.ndarray, float] | None]
    ) -> dict[int, np.ndarray]:
        """For each of those windows, after its offset and gain: mapped pixels as [cells, classes], background first."""
        predictor, class_count = self._predictor, len(self._bundle.classes)

        def count(index: int) -> np.ndarray:
            spot, change = self._spots[index], tint(index)
            pixels = spot.tinted(*change) if change else spot.pixels
            labels = predictor.label_all(ArrayImagery(pixels, spot.valid), spot.zoom)[::2, ::2]
            rows, columns = (np.arange(side) * 2 // _CELL_PX for side in labels.shape)
            cells = rows[:, None] * (columns[-1] + 1) + columns
            counts = np.bincount(
                (cells * class_count + labels)[labels != IGNORE], minlength=(cells.max() + 1) * class_count
            )
            return counts.reshape(-1, class_count)[:, _plainest_first(self._bundle)]

        return dict(zip(indexes, map_ahead(count, indexes, 2), strict=True))


def colour_offsets(bundle: Bundle, colours: np.ndarray) -> np.ndarray:
    """What would move each colour [count, bands] to the nearest in which the model learnt its targets.

    It is 0 for a colour that training showed.
    """
    mean, std = np.array(bundle.scaling.mean), np.array(bundle.scaling.std)
    if known := bundle.colours:
        homes, others, tolerance = np.array(known.with_targets), known.without_targets, known.tolerance
    else:
        # An earlier model records only the mean and the spread.
        darkest, brightest, tolerance = (-2, 0.25, 0.9) if _goes_by_colour(bundle) else (-1, 1, 0.25)
        brightest = 1.5 if len(bundle.classes) > 2 else brightest
        homes, others = mean + np.linspace(darkest, brightest, 21)[:, None] * std, []
    distances = np.abs((colours[:, None] - [*homes, *others]) / std).max(axis=2)
    offsets = homes[distances[:, : len(homes)].argmin(axis=1)] - colours
    return offsets * (distances.min(axis=1) > tolerance)[:, None]


def _plainest_first(bundle: Bundle) -> list[int]:
    """The class ids, led by the background. In land cover, the commonest class stands in for it."""
    first = bundle.classes.background
    if first is None:
        first = int(np.sum(bundle.validation["confusion"], axis=1).argmax()) if bundle.validation else 0
    return sorted(range(len(bundle.classes)), key=lambda class_id: class_id != first)


def _refusal_limit(bundle: Bundle) -> float:
    """A model that errs much on its own validation images moves by more than a good one on any imagery."""
    scores = list(bundle.validation["classes"].values()) if bundle.validation else []
    targets = [scores[class_id]["iou"] for class_id in _plainest_first(bundle)[1:] if scores]
    return max(_COLOUR_LIMITS[1], _SHARE_OF_OWN_ERROR * (1 - max(targets, default=1)))


def _goes_by_colour(bundle: Bundle) -> bool:
    """Whether the model may find something in any window, and feel every grey level, on its own imagery too."""
    return bundle.kind == "mlc" or len(bundle.classes) > 2


def _faint(bundle: Bundle, contrast: float) -> bool:
    """Whether objects with this contrast may be fainter than those that a network has learnt."""
    return bundle.kind == "deeplab" and (bundle.colours is None or contrast < _FAINT * bundle.colours.contrast)


def _shift(plain: dict[int, np.ndarray], tinted: dict[int, np.ndarray]) -> tuple[float, bool]:
    """How far the plain area lies from the tinted one, leaving out the background, and whether beyond chance."""
    if not tinted:
        return 0.0, False
    before, after = (np.concatenate([counts[index] for index in tinted]) for counts in (plain, tinted))
    changes = (before - after)[:, 1:].astype(float)
    moved = np.abs(net := changes.sum(axis=0))
    shift = np.copysign(moved.sum(), net[moved.argmax()]) / max(after[:, 1:].sum(), 1)
    real = (moved > _SIGNIFICANT * np.sqrt((changes**2).sum(axis=0))) & (moved > _LEAST_MOVED_SHARE * after.sum())
    return float(shift), bool(real.any())
