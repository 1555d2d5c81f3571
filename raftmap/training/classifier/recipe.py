"""The settings of a classifier run. The defaults are `models/classifier/default.toml`."""

from dataclasses import dataclass, field
from typing import Any, get_args

from raftmap import settings
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike
from raftmap.networks.design import HISTOGRAM, ClassifierDesign
from raftmap.settings import among, between
from raftmap.training.recipe import RECIPES, Optimising, read_recipe

CLASSIFIER_RECIPES = RECIPES / "classifier"


@dataclass(frozen=True)
class Tuning(Optimising):
    """What is fitted, and how."""

    mode: str = field(metadata=among(*get_args(settings.Mode)))
    top_share: float = field(metadata=between(0.01, 1))
    patience: int = field(metadata=between(1, 1000))
    upright: bool


@dataclass(frozen=True)
class Balancing:
    """What is done about classes of unequal size."""

    balance: str = field(metadata=among(*get_args(settings.Balance)))
    sampler: str = field(metadata=among(*get_args(settings.Sampler)))
    floor: float = field(metadata=between(0.01, 1000))
    cap: float = field(metadata=between(0.01, 1000))
    tau: float = field(metadata=between(0, 10))
    synthesise: str = field(metadata=among("features", "images"))
    autoencoder_px: int = field(metadata=among(32, 64, 128, 256))
    autoencoder_width: int = field(metadata=between(4, 128))
    autoencoder_steps: int = field(metadata=between(1, 10**6))
    latent: int = field(metadata=between(8, 2048))
    penalty: float = field(metadata=between(0, 10))


@dataclass(frozen=True)
class Splitting:
    """Which images are held out."""

    folds: int = field(metadata=between(0, 100))
    test_share: float = field(metadata=between(0, 0.5))
    validation_share: float = field(metadata=between(0.05, 0.5))


@dataclass(frozen=True)
class ClassifierRecipe:
    """Every setting of a classifier run."""

    network: ClassifierDesign
    fitting: Tuning
    balancing: Balancing
    splitting: Splitting

    def __post_init__(self) -> None:
        if self.splitting.folds == 1:
            raise RaftmapError("--folds 1 would leave nothing to train on; give 2 or more.")
        svm = self.network.head == "svm"
        if self.fitting.mode == "finetune" and (svm or self.network.backbone == HISTOGRAM):
            raise RaftmapError("An SVM or a colour histogram cannot be fine-tuned; use --mode bottleneck.")
        if svm and self.balancing.balance == "two-phase":
            raise RaftmapError("An SVM has no second phase; choose another --balance.")
        if self.network.side_px < 32:
            raise RaftmapError(f"image_px is {self.network.image_px}; give 32 or more, or 0 for the backbone's own.")


def load_classifier_recipe(recipe: PathLike = "default", **changes: Any) -> ClassifierRecipe:
    """A classifier's recipe."""
    return read_recipe(ClassifierRecipe, CLASSIFIER_RECIPES, recipe, **changes)
