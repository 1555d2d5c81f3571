"""DeepSMOTE (Dablain et al. 2022): new images, decoded from points between the codes of like images of a class."""

from dataclasses import replace
from typing import Any

import numpy as np

from raftmap.backends.tensorflow import keras, tf
from raftmap.data.labels.photos import to_square
from raftmap.networks.layers import layers
from raftmap.progress import progress
from raftmap.training.classifier.features import Reader
from raftmap.training.classifier.recipe import ClassifierRecipe
from raftmap.training.classifier.synthetic import Synthetic, interpolate
from raftmap.training.learner import Learner

_PAIRS = 16
_BATCH = 64
_MAX_IMAGES_PER_CLASS = 2000


def build_autoencoder(side_px: int, width: int, latent: int) -> keras.Model:
    """Four 4 x 4 convolutions of stride 2 to a layer named `code`, and their mirror image. Pixels run from -1 to 1."""

    def activate(x: Any) -> Any:
        # Leaky in the decoder too: with plain ReLUs, whole classes decoded to one image.
        return layers.ReLU(negative_slope=0.2)(layers.BatchNormalization(momentum=0.9)(x))

    x = image = keras.Input((side_px, side_px, 3))
    for level in range(4):
        x = activate(layers.Conv2D(width << level, 4, 2, "same", use_bias=False)(x))
    shape = x.shape[1:]
    x = layers.Dense(latent, name="code")(layers.Flatten()(x))
    x = activate(layers.Reshape(shape)(layers.Dense(int(np.prod(shape)))(x)))
    for level in (2, 1, 0):
        x = activate(layers.Conv2DTranspose(width << level, 4, 2, "same", use_bias=False)(x))
    return keras.Model(image, layers.Conv2DTranspose(3, 4, 2, "same", activation="tanh")(x))


def smote_loss(images: Any, decoded: Any, penalty: float) -> Any:
    """Reconstruction error, plus the permutation penalty. Images 0 and 1 are of one class, as are 2 and 3, and so on.

    Decoding permuted codes gives the decoded images permuted, so the penalty needs no second pass.
    """
    swapped = tf.gather(decoded, tf.range(tf.shape(decoded)[0]) ^ 1)
    return tf.reduce_mean(tf.square(decoded - images)) + penalty * tf.reduce_mean(tf.square(swapped - images))


def synthesise(
    read: Reader, positions: np.ndarray, labels: np.ndarray, wanted: np.ndarray, recipe: ClassifierRecipe
) -> Synthetic:
    """Train an autoencoder on the images at `positions` alone, and decode `wanted` new ones for each class."""
    settings, random = recipe.balancing, np.random.default_rng(recipe.fitting.seed)
    used = np.concatenate(
        [random.permutation(np.flatnonzero(labels == c))[:_MAX_IMAGES_PER_CLASS] for c in set(labels)]
    )
    positions, labels, side_px = positions[used], labels[used], settings.autoencoder_px
    images = np.stack([to_square(read(position), side_px) for position in positions])
    members = [np.flatnonzero(labels == class_id) for class_id in range(len(wanted))]

    learner = Learner(
        lambda: build_autoencoder(side_px, settings.autoencoder_width, settings.latent),
        lambda originals, decoded: smote_loss(originals, decoded, settings.penalty),
        replace(recipe.fitting, optimiser="adamw", learning_rate=2e-3, frozen_norms=False, batch_size=2 * _PAIRS),
    )
    with progress("Training the autoencoder", settings.autoencoder_steps) as advance:
        for step in range(settings.autoencoder_steps):
            firsts = random.integers(len(images), size=_PAIRS * learner.devices)
            batch = _to_unit(
                images[[index for first in firsts for index in (first, random.choice(members[labels[first]]))]]
            )
            learner.step(batch, batch, step / settings.autoencoder_steps)
            advance(1)

    network = learner.network
    code = network.get_layer("code").output
    encode, decode = keras.Model(network.input, code), keras.Model(code, network.output)
    codes = np.concatenate([np.asarray(encode(_to_unit(part)), np.float32) for part in _batches(images)])
    between, parents = interpolate(codes, codes, labels, wanted, random)
    decoded = [np.uint8(np.rint((np.asarray(decode(part)) + 1) * 127.5)) for part in _batches(between)]
    return Synthetic(np.concatenate(decoded), labels[parents[:, 0]], positions[parents])


def _to_unit(images: np.ndarray) -> np.ndarray:
    return images / np.float32(127.5) - 1


def _batches(values: np.ndarray) -> list[np.ndarray]:
    return [values[start : start + _BATCH] for start in range(0, len(values), _BATCH)]
