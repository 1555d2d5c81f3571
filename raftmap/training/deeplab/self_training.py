"""Learning from a few marks, and from the network's own cleaned map of the imagery between them."""

import gc
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

import numpy as np

from raftmap.backends.tensorflow import keras, tf
from raftmap.bundle import Bundle
from raftmap.data.records.dataset import UNLABELLED, Dataset
from raftmap.training.checkpoint import Checkpoint
from raftmap.training.deeplab.loop import segmentation_loss
from raftmap.training.deeplab.teacher import Guesses, guess_labels
from raftmap.training.objects import Objects
from raftmap.training.recipe import Fitting

_FIRST_ROUND = 0.2
_ROUND = 0.15
"""Shares of the budget."""
_MARKED_EVERY = 2
_STEPS_PER_IMAGE = 5
_IMAGES = (4, 96)
_MAX_GUESSED_BYTES = 200 << 20

CropBatches = Callable[[Dataset, int], Iterable]
"""Makes endless batches of a size from a dataset's training images."""


class SelfTraining:
    """Batches in which every other crop is on marks, and the rest are on the map of the running average of weights."""

    def __init__(
        self, dataset: Dataset, network: keras.Model, bundle: Bundle, fitting: Fitting, run: Checkpoint
    ) -> None:
        self._dataset, self._network, self._bundle, self._fitting, self._run = dataset, network, bundle, fitting, run
        marked = dataset.merged()
        self._sizes = Objects.measure((sample.mask for sample in marked.samples("train")), dataset.classes).sizes
        self._snapped = [target for target in dataset.classes.targets if target not in self._sizes]
        self._guesses: Guesses | None = None
        self._due = _FIRST_ROUND

    def loss(self, mask: Any, logits: Any) -> Any:
        """The marks weigh as much as the guesses, though they cover far fewer pixels."""
        on_marks = tf.range(tf.shape(mask)[0]) % _MARKED_EVERY == 0
        parts = ((mask[chosen], logits[chosen]) for chosen in (on_marks, ~on_marks))
        return sum(segmentation_loss(*part, self._fitting.dice_weight) for part in parts) / 2

    def guess(self, count: int = _IMAGES[1]) -> Guesses:
        """The map that the network now makes of some of the imagery, in place of the last one."""
        self._guesses = None
        gc.collect()  # tf.data holds the last round's images in a cycle, and each round would add 100 MB.
        marked = self._dataset.merged()
        # The tiles are read again for each round, as holding them all would take 400 MB.
        tiles = chain(islice(marked.samples("train"), _IMAGES[1]), self._dataset.samples(UNLABELLED))
        first, total = next(tiles), min(marked.counts["train"], _IMAGES[1]) + self._dataset.counts[UNLABELLED]
        count = min(count, max(_MAX_GUESSED_BYTES // first.image.nbytes, 1))
        chosen = np.random.default_rng([self._fitting.seed, self._run.steps]).permutation(total)[:count].tolist()
        found = {index: tile for index, tile in enumerate(chain([first], tiles)) if index in chosen}
        images = guess_labels(self._network, self._bundle, [found[i] for i in chosen], self._sizes, self._snapped)
        return Guesses.of(self._dataset, images)

    def batches(self, marked: Dataset, crops: CropBatches, size: int) -> Iterator[tuple[np.ndarray, ...]]:
        """Endless batches."""
        while True:
            if (done := self._done) >= self._due and done < 1 - _ROUND / 2:
                self._network.set_weights(self._run.average)
                self._guesses = self.guess(int(np.clip(self._run.steps * _ROUND / done / _STEPS_PER_IMAGE, *_IMAGES)))
            self._due = max(self._due, done + _ROUND) if done >= self._due else self._due
            yield from self._round(marked, crops, np.arange(size) % _MARKED_EVERY == 0)

    def _round(self, marked: Dataset, crops: CropBatches, on_marks: np.ndarray) -> Iterator[tuple[np.ndarray, ...]]:
        found = self._guesses if self._guesses and np.count_nonzero(self._guesses.pixels["train"]) > 1 else marked
        sources = ((marked, on_marks), (found, ~on_marks))
        streams = [crops(source, int(places.sum())) for source, places in sources if places.any()]
        order = np.argsort(np.argsort(~on_marks, kind="stable"))
        for parts in zip(*streams, strict=True):
            yield tuple(np.concatenate(layer)[order] for layer in zip(*parts, strict=True))
            if self._done >= self._due:
                return

    @property
    def _done(self) -> float:
        return self._fitting.share_spent(self._run.steps, self._run.seconds)
