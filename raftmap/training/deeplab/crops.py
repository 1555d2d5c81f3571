"""Augmented training crops, as an endless `tf.data` pipeline."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from raftmap.backends.tensorflow import tf
from raftmap.classes import IGNORE
from raftmap.data.records.dataset import Dataset, Sample
from raftmap.training.deeplab.appearance import value_range, vary
from raftmap.training.recipe import Augmentation
from raftmap.training.survey import CLUTTER_PX, Survey, find_clutter

_MAX_CACHED_BYTES = 1 << 30
_SHUFFLED = 240
_SHUFFLED_PX = _SHUFFLED * 96 * 96
_CLUTTER_ZOOM = 3
_MIN_PRESENCE = 0.05
_PX_PER_PLACE = 128
_EDGE_SHARE = 0.06


class _Source(NamedTuple):
    """An image, and where its crops may lie. Finding that for each visit would take a quarter of the training time."""

    sample: Sample
    places: dict[int | None, np.ndarray]
    """Flat indices of some pixels of each rare class, and under None of any class."""
    clutter: np.ndarray


class Crops:
    """Chooses where crops lie, and how each is turned, scaled and tinted.

    Crops come at the resolution that the backbone sees: a pixel of a crop is `downscale` pixels of the image.
    """

    def __init__(self, dataset: Dataset, survey: Survey, settings: Augmentation, downscale: int, seed: Any) -> None:
        self.dataset, self.scaling, self.settings, self.downscale = dataset, survey.scaling, settings, downscale
        self.side = settings.crop_px // downscale
        self._random = np.random.default_rng(seed)
        self._limits = value_range(survey.scaling, dataset.dtype)
        self._rare = rare = survey.rare
        # A class that few images hold gets more crops in each of them, so that empty water cannot crowd it out.
        self._rates = {c: settings.focus / len(rare) / max(survey.presence[c], _MIN_PRESENCE) for c in rare}
        self._clutter_rate = settings.clutter / survey.clutter / settings.crop_px if rare and survey.clutter else 0
        self._plain_rate = max(1 - settings.focus - settings.clutter, 0.05) if rare else 1

    def batches(self, batch_size: int, stride_px: int = 1) -> tf.data.Dataset:
        """Standardised pixels [batch, side, side, bands] and class ids [batch, side, side], with 255 for ignore.

        Sides are padded, as ignored, to a multiple of the network's stride.
        """
        bands, spec = self.dataset.bands, tf.TensorSpec
        signature = spec((None, None, bands + 1)), spec((None, None), tf.uint8), spec((8,)), spec((), tf.int64)
        padding = [[0, 0], *[[0, -self.side % max(stride_px // self.downscale, 1)]] * 2]

        def pad(pixels: Any, mask: Any) -> tuple[Any, Any]:
            return tf.pad(pixels, [*padding, [0, 0]]), tf.pad(mask, padding, constant_values=IGNORE)

        crops = tf.data.Dataset.from_generator(self._plans, output_signature=signature).map(self._warp)
        waiting = min(_SHUFFLED_PX // self.side**2, _SHUFFLED) + 16
        shuffled = crops.shuffle(waiting, seed=int(self._random.integers(1 << 31)))
        options = tf.data.Options()
        # No stage of this pipeline leaves anything to tune.
        options.autotune.enabled = False
        return shuffled.batch(batch_size, True).map(pad).prefetch(2).with_options(options)

    def _plans(self) -> Iterator[tuple[np.ndarray, ...]]:
        for source in self._sources():
            sample = source.sample
            # Between one crop per image and one per area, so that neither large nor small images take over.
            visits = math.sqrt(sample.mask.size) / self.settings.crop_px
            for class_id, rate in ((None, self._plain_rate), *self._rates.items()):
                places = source.places[class_id]
                for place in self._random.choice(places, self._round(visits * rate)) if places.size else ():
                    centre = np.array(divmod(place, sample.mask.shape[1])[::-1], float)
                    shift = 0 if class_id is None else self._random.uniform(-0.4, 0.4, 2) * self.settings.crop_px
                    yield self._plan(sample, centre + shift)
            # A roof is no raft at any size, so crops on busy background are magnified more than the others.
            clutter = source.clutter
            for _ in range(min(self._round(clutter.sum() * self._clutter_rate), clutter.size)):
                cell = self._random.choice(clutter.size, p=clutter.ravel() / clutter.sum())
                centre = (np.array(divmod(cell, clutter.shape[1])[::-1]) + 0.5) * CLUTTER_PX
                yield self._plan(sample, centre, _CLUTTER_ZOOM ** self._random.random())

    def _round(self, count: float) -> int:
        return int(count + self._random.random())

    def _sources(self) -> Iterator[_Source]:
        """The training images, again and again: from memory if they fit."""
        pixel_bytes = self.dataset.bands * np.dtype(self.dataset.dtype).itemsize + 1
        kept: list[_Source] = []
        while not kept:
            size = 0
            for source in map(self._source, self.dataset.samples("train")):
                size += source.sample.mask.size * pixel_bytes
                kept.append(source)
                if size > _MAX_CACHED_BYTES:
                    kept.clear()
                yield source
        while True:
            yield from (kept[index] for index in self._random.permutation(len(kept)))

    def _source(self, sample: Sample) -> _Source:
        places = {}
        for class_id in (None, *self._rare):
            found = np.flatnonzero(sample.mask != IGNORE if class_id is None else sample.mask == class_id)
            places[class_id] = self._random.choice(found, min(found.size, sample.mask.size // _PX_PER_PLACE + 1))
        return _Source(sample, places, find_clutter(sample, self._rare))

    def _plan(self, sample: Sample, centre: np.ndarray, magnify: float = 1) -> tuple[np.ndarray, ...]:
        """The part of the image under one crop, the transform from crop to part, and the seed of its tint.

        The part has one more band, which is 1 where it was observed.
        """
        random, settings = self._random, self.settings
        zoom, stretch = settings.scale ** random.uniform(-1, 1) / magnify, settings.aspect ** random.uniform(-1, 1)
        angle = math.radians(90 * random.integers(4) + settings.rotation_deg * random.uniform(-1, 1))
        turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
        matrix = turn * [stretch * random.choice((-1, 1)), 1 / stretch] * zoom * self.downscale

        size = np.array(sample.mask.shape[::-1])
        inset = np.minimum(zoom * settings.crop_px, size) / 2
        centre = centre.clip(inset, size - inset) + random.uniform(-1, 1, 2)
        reach = np.abs(matrix).sum(axis=1) * self.side / 2 + 2
        start, stop = np.maximum(centre - reach, 0).astype(int), (centre + reach).astype(int) + 1
        part = sample.part(slice(start[1], stop[1]), slice(start[0], stop[0]))
        origin = centre - start - 0.5 - matrix.sum(axis=1) * (self.side - 1) / 2

        pixels = np.ones((*part.mask.shape, self.dataset.bands + 1), np.float32)
        pixels[..., :-1] = part.image
        if part.observed is not None:
            pixels[~part.observed] = 0
        transform = np.array([*matrix[0], origin[0], *matrix[1], origin[1], 0, 0], np.float32)
        return pixels, part.mask, transform, np.array(random.integers(1 << 62))

    def _warp(self, pixels: Any, mask: Any, transform: Any, seed: Any) -> tuple[Any, Any]:
        def warp(image: Any, interpolation: str, fill: float) -> Any:
            return tf.raw_ops.ImageProjectiveTransformV3(
                images=image[None], transforms=transform[None], output_shape=[self.side] * 2, fill_value=fill,
                interpolation=interpolation,
            )[0]  # fmt: skip

        warped = warp(pixels, "BILINEAR", 0.0), warp(mask[..., None], "NEAREST", float(IGNORE))[..., 0]
        pixels, mask = tf.numpy_function(self._tint, [*warped, seed], (tf.float32, tf.uint8), stateful=False)
        square = self.side, self.side
        return tf.ensure_shape(pixels, (*square, self.dataset.bands)), tf.ensure_shape(mask, square)

    def _tint(self, pixels: np.ndarray, mask: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
        """Standardise and tint a crop. Nodata stays at the training mean whatever the tint, as in prediction."""
        random, settings = np.random.default_rng(seed), self.settings
        planes = np.ascontiguousarray(pixels.transpose(2, 0, 1))
        planes, observed = planes[:-1], planes[-1]
        if observed.min() < 0.999:
            middle = planes.sum(axis=(1, 2), keepdims=True) / max(observed.sum(), 1e-6)
            planes += (1 - observed) * middle
        planes -= np.array(self.scaling.mean, np.float32).reshape(-1, 1, 1)
        planes /= np.array(self.scaling.std, np.float32).reshape(-1, 1, 1)
        common, by_band = random.uniform(-1, 1, (2, 1)), random.uniform(-1, 1, (2, len(planes)))
        gain, offset = (settings.colour * (common + by_band * [[0.25], [0.5]])).astype(np.float32)[..., None, None]
        if settings.other_dates:
            planes = vary(planes, self._limits, settings.other_dates, random)
            if random.random() < _EDGE_SHARE:
                mask, turns, depth = mask.copy(), int(random.integers(4)), random.integers(self.side // 2)
                np.rot90(observed, turns)[:depth], np.rot90(mask, turns)[:depth] = 0, IGNORE
        return ((planes * np.exp(gain) + offset) * observed).astype(np.float32).transpose(1, 2, 0), mask
