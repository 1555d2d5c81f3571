"""Image classifiers: a backbone whose features are pooled into one vector, and a head on that vector."""

import itertools
from pathlib import Path

import numpy as np

from raftmap.backends.tensorflow import keras
from raftmap.bundle import Scaling
from raftmap.errors import RaftmapError
from raftmap.networks.backbones import build_backbone
from raftmap.networks.backbones.dinov2 import PATCH_PX, dinov2_small
from raftmap.networks.design import HISTOGRAM, TRANSFORMER, ClassifierDesign
from raftmap.networks.layers import LOGITS, Tensor, layers, standardise
from raftmap.networks.parameters import Head, input_scaling
from raftmap.networks.weights import load_weights

_BINS = 6
_SPECTRA, _SPECTRAL_FEATURES = "spectra", 256


def build_extractor(design: ClassifierDesign, weights: Path | None = None, chips: Scaling | None = None) -> keras.Model:
    """Raw pixels [batch, side, side, bands] to features [batch, features]. They are RGB, unless `chips` scales them."""
    side, scaling = design.side_px, chips or input_scaling(design.backbone)
    image = keras.Input((side, side, len(scaling.mean)), name="image")
    x = standardise(image, scaling)
    if design.backbone == HISTOGRAM:
        return keras.Model(image, _spectra(x), name="extractor") if chips else _histogram(image, x)
    if design.backbone == TRANSFORMER:
        if side % PATCH_PX:
            raise RaftmapError(f"image_px is {side}; dinov2_small takes multiples of {PATCH_PX}, such as 224 or 336.")
        levels = list(dinov2_small(x).values())
        pooled = [_pool_tokens(tokens) for tokens in levels]
    else:
        # Without padding, the Inception family leaves nothing of a small image.
        # A feature map smaller than its kernels also takes a path in TensorFlow that is a hundred times slower.
        stride = next(stride for stride in (32, 16, 8) if side > 2 * stride)
        levels = list(build_backbone(design.backbone, x, None, stride, False, aligned=side < 128).values())[-3:]
        pooled = [layers.GlobalAveragePooling2D()(level) for level in levels]
    pooled = pooled if design.all_levels else pooled[-1:]
    if weights is not None:
        load_weights(keras.Model(image, pooled), weights)
    pooled = [_spectra(x), *pooled] if chips else pooled
    return keras.Model(image, layers.Concatenate()(pooled) if len(pooled) > 1 else pooled[0], name="extractor")


def feature_views(design: ClassifierDesign, extractor: keras.Model) -> dict[str, slice]:
    """The parts of the feature vector that a head may use alone. Early levels tell textures, but also backgrounds."""
    width, views = extractor.output_shape[-1], {"all": slice(None)}
    if design.backbone == HISTOGRAM:
        return views
    spectral = any(layer.name == _SPECTRA for layer in extractor.layers)
    last = extractor.layers[-1].input[-1].shape[-1] if design.all_levels or spectral else width
    if spectral:
        views[_SPECTRA] = slice(_SPECTRAL_FEATURES)
    if last < width:
        views["last level"] = slice(width - last, width)
    if design.backbone == "dinov2_small":
        views["class token"] = slice(width - last, width - last + last // 3)
    return views


def attach_head(extractor: keras.Model, head: Head) -> keras.Model:
    """Raw pixels to logits [batch, classes]. The model shares the extractor's layers."""
    x = layers.Rescaling(head.scale.tolist(), (-head.mean * head.scale).tolist(), name="head.scale")(extractor.output)
    if head.support is not None:
        gaussian = layers.Dense(len(head.support), "exponential", name="head.kernel")
        x = gaussian(layers.UnitNormalization(name="head.unit")(x))
        gaussian.set_weights(head.similarity())
    linear = layers.Dense(len(head.bias), name=LOGITS)
    network = keras.Model(extractor.input, linear(x), name="classifier")
    linear.set_weights([head.kernel, head.bias])
    return network


def _pool_tokens(tokens: Tensor) -> Tensor:
    """The class token, with the patches' mean for textures and their maximum for small objects."""
    patches = layers.Cropping1D((1, 0))(tokens)
    first = layers.GlobalAveragePooling1D()(layers.Cropping1D((0, tokens.shape[1] - 1))(tokens))
    return layers.Concatenate()([first, layers.GlobalAveragePooling1D()(patches), layers.GlobalMaxPooling1D()(patches)])


def _spectra(x: Tensor) -> Tensor:
    """How much of the image lies beyond each of many random planes through the bands' values.

    A backbone that has learnt photographs sees bands beyond the third only as brightness.
    """
    random, bands = np.random.default_rng(0), x.shape[-1]
    planes = layers.Conv2D(_SPECTRAL_FEATURES, 1, strides=max(x.shape[1] // 56, 1), name=_SPECTRA)
    features = layers.GlobalAveragePooling2D()(layers.ReLU()(planes(x)))
    kernel = random.normal(0, bands**-0.5, (1, 1, bands, _SPECTRAL_FEATURES))
    planes.set_weights([kernel, random.normal(0, 0.5, _SPECTRAL_FEATURES)])
    return features


def _histogram(image: Tensor, unit: Tensor) -> keras.Model:
    """The share of pixels in each cell of the colour cube, with soft edges between cells."""
    centres = np.array(list(itertools.product((np.arange(_BINS) + 0.5) / _BINS, repeat=3)))
    binning = layers.Conv2D(len(centres), 1, name="bins")
    shares = layers.GlobalAveragePooling2D()(layers.Softmax()(binning(unit)))
    sharpness = 4 * _BINS**2
    binning.set_weights([2 * sharpness * centres.T[None, None], -sharpness * (centres**2).sum(axis=1)])
    return keras.Model(image, shares, name="extractor")
