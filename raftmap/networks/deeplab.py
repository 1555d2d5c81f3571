"""DeepLab v3+ (Chen et al. 2018)."""

from pathlib import Path

from raftmap.backends.tensorflow import keras
from raftmap.bundle import Scaling
from raftmap.errors import RaftmapError
from raftmap.networks.backbones import build_backbone
from raftmap.networks.backbones.dinov2 import TOKEN_PX, dinov2_windows
from raftmap.networks.design import BACKBONES, TRANSFORMER, DeepLabDesign
from raftmap.networks.layers import LOGITS, Tensor, convolve, enlarge, layers, normalise, relu6, standardise
from raftmap.networks.weights import load_weights


def build_deeplab(
    design: DeepLabDesign, scaling: Scaling, class_count: int, weights: Path | None = None
) -> keras.Model:
    """Raw pixels [batch, height, width, bands] to logits of the same size, for sides that the stride divides."""
    x = image = keras.Input((None, None, len(scaling.mean)), name="image")
    if design.downscale > 1:
        x = layers.AveragePooling2D(design.downscale, name="downscale")(x)
    blocks = design.blocks or BACKBONES[design.backbone].blocks
    x = standardise(x, scaling)
    if design.backbone == TRANSFORMER:
        levels = _fine_levels(x) | {TOKEN_PX: dinov2_windows(x, blocks)}
    else:
        levels = build_backbone(design.backbone, x, blocks, design.output_stride, design.dilation, aligned=True)
    if (deepest := max(levels)) < 8:
        raise RaftmapError(f"{blocks} blocks of {design.backbone} do not reach a stride of 8; keep more in the recipe.")
    if weights is not None:
        load_weights(keras.Model(image, levels[deepest]), weights)

    x = _decode(_aspp(levels[deepest], design), levels, design)
    logits = convolve(x, class_count, LOGITS, bias=True)
    return keras.Model(image, enlarge(logits, design.decoder_stride * design.downscale, "enlarge"), name="deeplab")


def backbone_layers(network: keras.Model) -> list[keras.Layer]:
    """The layers of a DeepLab that pretrained weights fill, from the first."""
    return [
        layer for layer in network.layers if layer.weights and not layer.name.startswith(("aspp", "decoder", LOGITS))
    ]


def _fine_levels(x: Tensor) -> dict[int, Tensor]:
    """Features for outlines, which a transformer's patches are too coarse to give."""
    finest = relu6(normalise(convolve(x, 16, "decoder.stem.0", 3, 2), "decoder.stem.0.bn"))
    fine = relu6(normalise(convolve(finest, 32, "decoder.stem.1", 3, 2), "decoder.stem.1.bn"))
    return {2: finest, 4: _separable(fine, 48, "decoder.stem.2")}


def _pointwise(x: Tensor, filters: int, name: str) -> Tensor:
    return relu6(normalise(convolve(x, filters, name), f"{name}.bn"))


def _separable(x: Tensor, filters: int, name: str, rate: int = 1) -> Tensor:
    x = relu6(normalise(convolve(x, None, f"{name}.dw", 3, rate=rate), f"{name}.dw.bn"))
    return _pointwise(x, filters, f"{name}.pw")


def _aspp(x: Tensor, design: DeepLabDesign) -> Tensor:
    width = design.aspp_width
    branches = [_pointwise(x, width, "aspp.0")]
    branches += [_separable(x, width, f"aspp.{i}", rate) for i, rate in enumerate(design.atrous_rates, 1)]
    mixed = convolve(layers.Concatenate(name="aspp.join")(branches), width, "aspp.mix")
    if design.pooled_tile_px:
        # The same sum as joining the pooled features to the others, with no need to spread them over the tile.
        pooled = _pointwise(layers.GlobalAveragePooling2D(keepdims=True, name="aspp.pool")(x), width, "aspp.image")
        mixed = layers.Add(name="aspp.add")([mixed, convolve(pooled, width, "aspp.image.mix")])
    mixed = relu6(normalise(mixed, "aspp.mix.bn"))
    return layers.Dropout(design.dropout, name="aspp.dropout")(mixed) if design.dropout else mixed


def _decode(x: Tensor, levels: dict[int, Tensor], design: DeepLabDesign) -> Tensor:
    x = enlarge(x, max(levels) // 4, "decoder.enlarge")
    x = layers.Concatenate(name="decoder.join")([x, _pointwise(levels[4], design.detail_width, "decoder.detail")])
    x = _separable(x, design.decoder_width, "decoder.0")
    if design.decoder_stride == 4:
        return _separable(x, design.decoder_width, "decoder.1")
    # At this resolution every channel is dear, so the finest features are added rather than joined.
    finest, width = levels[2], design.decoder_width // 2
    if finest.shape[-1] != width:
        finest = normalise(convolve(finest, width, "decoder.finest"), "decoder.finest.bn")
    x = enlarge(normalise(convolve(x, width, "decoder.narrow"), "decoder.narrow.bn"), 2, "decoder.enlarge.fine")
    return _separable(layers.Add(name="decoder.add")([x, finest]), width, "decoder.1")
