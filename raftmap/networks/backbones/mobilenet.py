"""MobileNetV2 (Sandler et al. 2018), in 17 blocks."""

from raftmap.networks.backbones.pyramid import Pyramid
from raftmap.networks.layers import Tensor, convolve, layers, normalise, relu6

# Channels, blocks and stride of each stage after the first.
_STAGES = ((24, 2, 2), (32, 3, 2), (64, 4, 2), (96, 3, 1), (160, 3, 2), (320, 1, 1))


def mobilenet_v2(x: Tensor, pyramid: Pyramid) -> None:
    """timm's `mobilenetv2_100`. Only the whole network ends in its widening convolution."""
    x = relu6(normalise(convolve(x, 32, "conv_stem", 3, *pyramid.descend()), "bn1"))
    x = relu6(normalise(convolve(x, None, "blocks.0.0.conv_dw", 3), "blocks.0.0.bn1"))
    x = pyramid.keep(normalise(convolve(x, 16, "blocks.0.0.conv_pw"), "blocks.0.0.bn2"))
    plan = [
        (f"blocks.{stage}.{index}", channels, stride if index == 0 else 1)
        for stage, (channels, count, stride) in enumerate(_STAGES, 1)
        for index in range(count)
    ]
    for name, channels, stride in plan[: pyramid.blocks and pyramid.blocks - 1]:
        y = relu6(normalise(convolve(x, 6 * x.shape[-1], f"{name}.conv_pw"), f"{name}.bn1"))
        y = relu6(normalise(convolve(y, None, f"{name}.conv_dw", 3, *pyramid.descend(stride)), f"{name}.bn2"))
        y = normalise(convolve(y, channels, f"{name}.conv_pwl"), f"{name}.bn3")
        x = pyramid.keep(layers.Add(name=f"{name}.add")([x, y]) if x.shape[-1] == channels else y)
    if pyramid.blocks is None:
        pyramid.keep(relu6(normalise(convolve(x, 1280, "conv_head"), "bn2")))
