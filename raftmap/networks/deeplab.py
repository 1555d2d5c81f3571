"""DeepLab v3+ (Chen et al. 2018)."""

from pathlib import Path

from raftmap.bundle import Scaling
from raftmap.framework import keras
from raftmap.networks.design import Design
from raftmap.networks.layers import LOGITS, Tensor, convolve, enlarge, layers, pointwise, separable, standardise
from raftmap.networks.mobilenet import mobilenet_v2
from raftmap.networks.weights import load_weights

_BACKBONES = {"mobilenet_v2": mobilenet_v2}


def build_deeplab(design: Design, scaling: Scaling, class_count: int, weights: Path | None = None) -> keras.Model:
    """Raw pixels [batch, height, width, bands] to logits of the same size, for sides that are multiples of the stride.

    ASPP has no image pooling: it would make each label depend on the whole tile, and the map on the tile grid.
    """
    x = image = keras.Input((None, None, len(scaling.mean)), name="image")
    if design.downscale > 1:
        x = layers.AveragePooling2D(design.downscale, name="downscale")(x)
    levels = _BACKBONES[design.backbone](standardise(x, scaling), design.blocks, design.output_stride)
    deepest = max(levels)
    if weights is not None:
        load_weights(keras.Model(image, levels[deepest]), weights)

    x = _decode(_aspp(levels[deepest], design), levels, design)
    logits = convolve(x, class_count, LOGITS, bias=True)
    return keras.Model(image, enlarge(logits, design.decoder_stride * design.downscale, "enlarge"), name="deeplab")


def _aspp(x: Tensor, design: Design) -> Tensor:
    branches = [pointwise(x, design.aspp_width, "aspp.0")]
    branches += [separable(x, design.aspp_width, f"aspp.{i}", rate) for i, rate in enumerate(design.atrous_rates, 1)]
    return pointwise(layers.Concatenate(name="aspp.join")(branches), design.aspp_width, "aspp.mix")


def _decode(x: Tensor, levels: dict[int, Tensor], design: Design) -> Tensor:
    x = enlarge(x, max(levels) // 4, "decoder.enlarge")
    x = layers.Concatenate(name="decoder.join")([x, pointwise(levels[4], design.decoder_width, "decoder.detail")])
    x = separable(x, design.decoder_width, "decoder.0")
    if design.decoder_stride == 4:
        return separable(x, design.decoder_width, "decoder.1")
    # At this resolution every channel is dear, so the finest features are added rather than joined.
    width = levels[2].shape[-1]
    x = enlarge(pointwise(x, width, "decoder.narrow", activate=False), 2, "decoder.enlarge.fine")
    return separable(layers.Add(name="decoder.add")([x, levels[2]]), width, "decoder.1")
