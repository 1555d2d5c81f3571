"""Fitting one classifier to one split. Only the split's training images are resampled or synthesised from."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from raftmap.backends.devices import has_gpu
from raftmap.data.labels.photos import to_square
from raftmap.errors import RaftmapError
from raftmap.inference.engines.classifier import ImageRunner
from raftmap.metrics import Scores, count_confusion
from raftmap.networks.parameters import Head
from raftmap.progress import log, tracked
from raftmap.training.classifier import heads
from raftmap.training.classifier.balancing import image_weights, synthetic_counts
from raftmap.training.classifier.collection import Collection
from raftmap.training.classifier.extractor import Extractor, Origin, read_extractor
from raftmap.training.classifier.features import Reader, cached_features, run_network
from raftmap.training.classifier.recipe import ClassifierRecipe
from raftmap.training.classifier.runs import Runs
from raftmap.training.classifier.splits import Fold
from raftmap.training.classifier.synthetic import Synthetic, synthesise_features

if TYPE_CHECKING:
    from raftmap.backends.tensorflow import keras

_MAX_CACHED_BYTES = 1 << 29
_MAX_SYNTHETIC = 100_000


@dataclass(frozen=True)
class Fitted:
    """A classifier, and its logits on the held-out images."""

    tuned: keras.Model | None
    """The backbone, if it is not the pretrained one."""
    head: Head
    val_logits: np.ndarray
    """From before the head had seen those images, if it has since."""
    test_logits: np.ndarray
    first_phase: Fitted | None = None
    synthetic: Synthetic | None = None
    details: dict[str, Any] = field(default_factory=dict)
    offsets: np.ndarray = field(default_factory=lambda: np.zeros(1))
    """What balancing must give back for the logits to be calibrated. They choose the class without it."""


@dataclass(frozen=True)
class _TrainingSet:
    """What is trained on. Positions beyond the collection's are synthetic images."""

    positions: np.ndarray
    labels: np.ndarray
    weights: np.ndarray
    read: Reader
    synthetic: Synthetic | None


class Fitter:
    """Fits splits of one collection, sharing the pretrained backbone's features among them.

    That backbone is written into the model's `folder`. Only fine-tuning and synthetic images need TensorFlow.
    """

    def __init__(
        self, images: Collection, recipe: ClassifierRecipe, weights: Path | None, fits: int, runs: Runs, folder: Path
    ) -> None:
        self.images, self.recipe, self._runs, self._folder = images, recipe, runs, folder
        side_px, balance, fitting = recipe.network.side_px, recipe.balancing.balance, recipe.fitting
        self._tuning = replace(fitting, minutes=fitting.minutes / fits / (2 if balance == "deepsmote-f1" else 1))
        self._tunes = fitting.mode == "finetune"
        self._read = lru_cache(_MAX_CACHED_BYTES // images.photos[0].read(side_px).nbytes if self._tunes else 0)(
            lambda position: images.photos[position].read(side_px)
        )
        self._origin = Origin(recipe.network, weights, images.scaling, self.read(0).dtype.name, fitting.seed)
        self._features, self.computed = np.empty((0, 0)), 0
        if weights is not None or not self._tunes:
            self._features, self.computed = self._extract(self.read, images.digests)

    def read(self, position: int) -> np.ndarray:
        """An image of the collection, as the network takes it."""
        return self._read(int(position))

    def fit(self, split: Fold) -> Fitted:
        """Fit, balance and calibrate. The test images are only predicted."""
        images, settings = self.images, self.recipe.balancing
        counts, synthetic, confusion = images.counts(split.train), None, None
        if settings.balance.startswith("deepsmote"):
            confusion = self._validation_confusion(split) if settings.balance == "deepsmote-f1" else None
            if (synthetic := self._synthesise(split.train, confusion)) is None:
                log.info("The classes are already equal in size, so DeepSMOTE makes nothing")
        training_set = self._training_set(split.train, synthetic)
        after = np.bincount(training_set.labels, training_set.weights, len(counts)).round().astype(int)
        sizes = zip(images.classes.names, counts.tolist(), after.tolist(), strict=True)
        details = {"training_counts": {name: {"before": before, "after": new} for name, before, new in sizes}}
        if self._tunes:
            fitted = self._finetune(split, training_set)
        else:
            fitted = self._probe(split, training_set, partial(self._with_validation, split, synthetic, confusion))
        if settings.balance == "two-phase":
            fitted = self._second_phase(split, fitted)
        if settings.balance == "logit-adjustment":
            shift = (-settings.tau * np.log(np.where(counts, counts, counts.sum()) / counts.sum())).astype(np.float32)
            head = replace(fitted.head, bias=fitted.head.bias + shift)
            fitted = replace(
                fitted,
                head=head,
                offsets=-shift,
                val_logits=fitted.val_logits + shift,
                test_logits=fitted.test_logits + shift,
            )
        return replace(fitted, synthetic=synthetic, details=fitted.details | details)

    @cached_property
    def _extractor(self) -> Extractor:
        return self._origin.write(self._folder)

    def _extract(self, read: Reader, digests: list[str]) -> tuple[np.ndarray, int]:
        """The pretrained backbone's features, on the engine that predicts, and how many were not yet cached."""

        def runner() -> ImageRunner:
            if has_gpu():
                return ImageRunner.on_keras(self._origin.build())
            return ImageRunner.on_openvino(read_extractor(self._folder))

        return cached_features(self._extractor.key, self._extractor.width, runner, read, digests)

    def _synthesise(self, positions: np.ndarray, confusion: np.ndarray | None) -> Synthetic | None:
        """From these images alone. A backbone that is fine-tuned needs images, and cannot learn from features."""
        wanted, labels = synthetic_counts(self.images.counts(positions), confusion), self.images.labels[positions]
        if wanted.sum() > _MAX_SYNTHETIC:
            raise RaftmapError(
                f"DeepSMOTE would make {wanted.sum():,} images, and the limit is {_MAX_SYNTHETIC:,}; use ros."
            )
        if not wanted.any():
            return None
        if self.recipe.balancing.synthesise == "features" and not self._tunes:
            return synthesise_features(self._features, positions, labels, wanted, self.recipe.fitting.seed)
        if self.images.scaling:
            raise RaftmapError(
                "DeepSMOTE's images are only 8-bit photographs; for these chips, use it in bottleneck mode with "
                'synthesise = "features", or choose another --balance.'
            )
        from raftmap.backends.tensorflow import keras
        from raftmap.training.classifier.smote import synthesise

        keras.utils.set_random_seed(self.recipe.fitting.seed)
        return synthesise(self.read, positions, labels, wanted, self.recipe)

    def _training_set(self, positions: np.ndarray, synthetic: Synthetic | None) -> _TrainingSet:
        labels, real = self.images.labels[positions], len(self.images.photos)
        random = np.random.default_rng(self.recipe.fitting.seed)
        weights = image_weights(labels, len(self.images.classes), self.recipe.balancing, random)
        if synthetic is None:
            return _TrainingSet(positions[weights > 0], labels[weights > 0], weights[weights > 0], self.read, None)

        def read(position: int) -> np.ndarray:
            side_px = self.recipe.network.side_px
            return self.read(position) if position < real else to_square(synthetic.values[position - real], side_px)

        labels = np.append(labels, synthetic.labels)
        positions = np.append(positions, real + np.arange(len(synthetic.labels)))
        return _TrainingSet(positions, labels, np.ones(len(labels)), read, synthetic)

    def _with_validation(self, split: Fold, synthetic: Synthetic | None, confusion: np.ndarray | None) -> _TrainingSet:
        """What the last head is taught. Synthetic features are made anew, which images would take too long for."""
        both = np.append(split.train, split.val)
        if synthetic and not synthetic.is_images:
            synthetic = self._synthesise(both, confusion)
        return self._training_set(both, synthetic)

    def _validation_confusion(self, split: Fold) -> np.ndarray:
        """That of a model without balancing, on the validation images."""
        inner, training_set = replace(split, test=split.test[:0]), self._training_set(split.train, None)
        plain = self._finetune(inner, training_set) if self._tunes else self._probe(inner, training_set)
        return np.array(score(self.images, split.val, plain.val_logits).confusion)

    def _synthetic_features(self, taught: _TrainingSet) -> np.ndarray:
        if not (taught.synthetic and taught.synthetic.is_images):
            return taught.synthetic.values if taught.synthetic else self._features[:0]
        digests = [hashlib.sha256(image.data).hexdigest() for image in taught.synthetic.values]
        return self._extract(lambda row: taught.read(len(self._features) + row), digests)[0]

    def _probe(self, split: Fold, training_set: _TrainingSet, last: Callable[[], _TrainingSet] | None = None) -> Fitted:
        """A head on pretrained features. Validation chooses which, and a penalty; it then learns `last`, if given."""
        features, views = self._features, self._extractor.views

        def fit(taught: _TrainingSet, novel: np.ndarray, view: str, strength: float) -> Head:
            kind, class_count, part = self.recipe.network.head, len(self.images.classes), views[view]
            taken = features[taught.positions[taught.positions < len(features)], part]
            taken = np.concatenate([taken, novel[:, part]]) if len(novel) else taken
            head = heads.fit_head(kind, taken, taught.labels, taught.weights, class_count, strength)
            return head.widened(part, features.shape[1])

        fit_inner = partial(fit, training_set, self._synthetic_features(training_set))

        @cache
        def attempt(view: str, strength: float) -> tuple[float, Head, np.ndarray]:
            head = fit_inner(view, strength)
            logits = head.logits(features[split.val])
            return heads.calibrate(logits, self.images.labels[split.val]).loss, head, logits

        view = min(
            tracked(views, "Choosing features", len(views)), key=lambda name: attempt(name, heads.STRENGTHS[0])[0]
        )
        strength = min(
            tracked(heads.STRENGTHS, "Choosing the penalty", len(heads.STRENGTHS)),
            key=lambda value: attempt(view, value)[0],
        )
        _, head, val_logits = attempt(view, strength)
        if last:
            head = fit(taught := last(), self._synthetic_features(taught), view, strength)
        details = {"features": view, "l2_strength": strength}
        fitted = Fitted(None, head, val_logits, head.logits(features[split.test]), details=details)
        return self._calibrated(split, fitted, training_set)

    def _finetune(self, split: Fold, training_set: _TrainingSet) -> Fitted:
        """Warm the head on the pretrained features, and then train through the backbone."""
        from raftmap.networks.classifier import attach_head
        from raftmap.networks.layers import LOGITS
        from raftmap.training.classifier.finetuning import augmented_batches, finetune

        labels, start_loss, extractor = self.images.labels[split.val], None, self._origin.build()
        if self._origin.weights is None:
            width, classes = extractor.output_shape[-1], len(self.images.classes)
            head = Head(np.zeros(width), np.ones(width), np.zeros((width, classes)), np.zeros(classes))
        else:
            # Features of synthetic images would cost as much as an epoch, and the warm-up can do without.
            warm = self._probe(split, self._training_set(split.train, None))
            head, start_loss = warm.head, heads.calibrate(warm.val_logits, labels).loss
        taught = training_set.read, training_set.positions, training_set.labels, training_set.weights
        weights, details = finetune(
            lambda: attach_head(self._origin.build(), head),
            partial(augmented_batches, *taught, self.images.scaling is not None, self._tuning),
            lambda network: heads.calibrate(run_network(network, self.read, split.val), labels).loss,
            start_loss,
            self._tuning,
            *self._runs.next(),
        )
        network = attach_head(extractor, head)
        network.set_weights(weights)
        kernel, bias = network.get_layer(LOGITS).get_weights()
        logits, count = run_network(network, self.read, np.append(split.val, split.test)), len(split.val)
        head = replace(head, kernel=kernel, bias=bias)
        return self._calibrated(
            split, Fitted(extractor, head, logits[:count], logits[count:], details=details), training_set
        )

    def _second_phase(self, split: Fold, first: Fitted) -> Fitted:
        """With the backbone frozen, go on from the first phase's head on the classes' real shares."""
        features = self._features
        if first.tuned:
            features = run_network(first.tuned, self.read, range(len(self.images.photos)))
        # A head that has seen the validation images could no longer be calibrated on them.
        start = first if self._tunes else self._probe(split, self._training_set(split.train, None))

        def refit(fitted: Fitted, positions: np.ndarray) -> Head:
            labels = self.images.labels[positions]
            return heads.refit_softmax(
                fitted.head, features[positions], labels, np.ones(len(labels)), heads.STRENGTHS[0]
            )

        inner = refit(start, split.train)
        head = inner if self._tunes else refit(first, np.append(split.train, split.val))
        logits = inner.logits(features[split.val]), head.logits(features[split.test])
        return self._calibrated(split, Fitted(first.tuned, head, *logits, first, details=first.details))

    def _calibrated(self, split: Fold, fitted: Fitted, training_set: _TrainingSet | None = None) -> Fitted:
        """`training_set` is what the head was taught, if not the real classes."""
        real, shift = self.images.counts(split.train), None
        if training_set is not None:
            shift = np.log(real.clip(1) / np.bincount(training_set.labels, training_set.weights, len(real)).clip(1))
        found = heads.calibrate(fitted.val_logits, self.images.labels[split.val], shift)
        head, cooling = fitted.head, 1 / found.temperature
        return replace(
            fitted, head=replace(head, kernel=head.kernel * cooling, bias=head.bias * cooling), offsets=found.offsets,
            val_logits=fitted.val_logits * cooling, test_logits=fitted.test_logits * cooling,
        )  # fmt: skip


def score(images: Collection, positions: np.ndarray, logits: np.ndarray) -> Scores:
    """Scores of the logits for these images."""
    pair = images.labels[positions].astype(np.uint8), logits.argmax(axis=1).astype(np.uint8)
    return Scores.from_confusion(count_confusion(*pair, len(images.classes)), images.classes.names)
