"""MobileNetV2 (Sandler et al. 2018), with the layer names of timm's `mobilenetv2_100`."""

from raftmap.networks.layers import Tensor, convolve, layers, normalise

# Channels, blocks and stride of each stage after the first.
_STAGES = ((24, 2, 2), (32, 3, 2), (64, 4, 2), (96, 3, 1), (160, 3, 2), (320, 1, 1))


def mobilenet_v2(x: Tensor, blocks: int, output_stride: int) -> dict[int, Tensor]:
    """The last features at each stride, from the first `blocks` of the 17 blocks.

    Stages that would pass `output_stride` keep their resolution instead.
    """
    x = normalise(convolve(x, 32, "conv_stem", 3, stride=2), "bn1")
    x = normalise(convolve(x, None, "blocks.0.0.conv_dw", 3), "blocks.0.0.bn1")
    x = normalise(convolve(x, 16, "blocks.0.0.conv_pw"), "blocks.0.0.bn2", activate=False)
    levels = {2: x}
    plan = [
        (f"blocks.{stage}.{index}", channels, stride if index == 0 else 1)
        for stage, (channels, count, stride) in enumerate(_STAGES, 1)
        for index in range(count)
    ]
    for name, channels, stride in plan[: blocks - 1]:
        stride = stride if max(levels) < output_stride else 1
        x = levels[max(levels) * stride] = _inverted_residual(x, channels, stride, name)
    return levels


def _inverted_residual(x: Tensor, channels: int, stride: int, name: str) -> Tensor:
    y = normalise(convolve(x, 6 * x.shape[-1], f"{name}.conv_pw"), f"{name}.bn1")
    y = normalise(convolve(y, None, f"{name}.conv_dw", 3, stride), f"{name}.bn2")
    y = normalise(convolve(y, channels, f"{name}.conv_pwl"), f"{name}.bn3", activate=False)
    return layers.Add(name=f"{name}.add")([x, y]) if x.shape[-1] == channels and stride == 1 else y
