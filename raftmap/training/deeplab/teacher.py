"""A network's own map of unlabelled imagery, made fit to learn from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import ndimage

from raftmap.backends.tensorflow import keras
from raftmap.bundle import Bundle
from raftmap.classes import IGNORE
from raftmap.data.records.dataset import SPLITS, Dataset, Sample
from raftmap.inference.engines.openvino import CompiledGraph, upsample_labels
from raftmap.inference.screening.spots import Spot
from raftmap.inference.views import view_logits
from raftmap.networks.to_openvino import to_openvino
from raftmap.training.deeplab.snapping import snap_to_edges

_SMALL_SHARES = (0.25, 0.5)
_LARGE_TIMES = (4, 12)


@dataclass(frozen=True)
class Guesses(Dataset):
    """Images in memory under model-made labels, which stand for every split."""

    images: Sequence[Sample] = ()

    @classmethod
    def of(cls, dataset: Dataset, images: Sequence[Sample]) -> Guesses:
        """With the classes and the bands of `dataset`."""
        pixels = sum(np.bincount(image.mask.ravel(), minlength=IGNORE + 1) for image in images)
        counted = {"counts": len(images), "pixels": np.asarray(pixels)[: len(dataset.classes)].tolist()}
        values: dict[str, Any] = vars(dataset) | {key: dict.fromkeys(SPLITS, value) for key, value in counted.items()}
        return cls(**values, images=images)

    def samples(self, split: str) -> Iterator[Sample]:
        """The images."""
        return iter(self.images)


def guess_labels(
    network: keras.Model, bundle: Bundle, images: Sequence[Sample], sizes: dict[int, np.ndarray], snapped: Sequence[int]
) -> list[Sample]:
    """Each image under the mean of two views of it, without patches that are unlike the objects of these sizes.

    The outlines of the classes `snapped` are moved onto the imagery's edges.
    """
    graph, background, guessed = CompiledGraph(to_openvino(network, bundle.dtype)), bundle.classes.background, []
    for number, image in enumerate(images):
        pixels = _without_gaps(image)
        logits = np.mean(view_logits(graph, bundle, pixels, None, (0, 1 + number % 3)), axis=0)
        mask = upsample_labels(logits, bundle.footprint.logit_px)[0][: len(pixels), : pixels.shape[1]].copy()
        if background is not None:
            for class_id in (class_id for class_id in snapped if (mask == class_id).any()):
                own, free = snap_to_edges(mask == class_id, pixels), (mask == class_id) | (mask == background)
                np.copyto(mask, np.where(own, np.uint8(class_id), np.uint8(background)), where=free)
            _keep_plausible(mask, sizes, background)
        if image.observed is not None:
            mask[~image.observed] = IGNORE
        guessed.append(replace(image, mask=mask))
    return guessed


def _without_gaps(image: Sample) -> np.ndarray:
    """The pixels with nodata in the colour of the rest. A network that knows only marks takes its edge for a raft's."""
    spot = Spot(image.image, image.observed)
    if image.observed is None or not spot.usable():
        return image.image
    return np.where(image.observed[..., None], image.image, spot.colour.astype(image.image.dtype))


def _keep_plausible(mask: np.ndarray, sizes: dict[int, np.ndarray], background: int) -> None:
    """Patches of a most unlikely size become background, and those of an unlikely size unknown."""
    for class_id, known in sizes.items():
        numbers, count = ndimage.label(mask == class_id)
        pixels, rim = np.bincount(numbers.ravel()), np.zeros(count + 1, bool)
        rim[np.r_[numbers[0], numbers[-1], numbers[:, 0], numbers[:, -1]]] = True
        (tiny, small), (large, huge) = np.multiply(_SMALL_SHARES, known.min()), np.multiply(_LARGE_TIMES, known.max())
        unlikely = ((pixels < tiny) & ~rim) | (pixels > huge)
        values = np.where(unlikely, background, np.where((pixels < small) | (pixels > large), IGNORE, class_id))
        np.copyto(mask, values.astype(np.uint8)[numbers], where=numbers > 0)
