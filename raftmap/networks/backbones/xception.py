"""Xception (Chollet 2017) in 12 blocks, and DeepLab's Xception-65 (Chen et al. 2018) in 21."""

from raftmap.networks.backbones.pyramid import Pyramid
from raftmap.networks.layers import Tensor, convolve, layers, normalise, relu

# The widths of each block's separable convolutions, and its stride.
_XCEPTION = [((128, 128), 2), ((256, 256), 2), ((728, 728), 2), *[((728,) * 3, 1)] * 8, ((728, 1024), 2)]
_XCEPTION65 = [((128,) * 3, 2), ((256,) * 3, 2), ((728,) * 3, 2), *[((728,) * 3, 1)] * 16, ((728, 1024, 1024), 2)]
_EPSILON65 = 1e-3


def xception(x: Tensor, pyramid: Pyramid) -> None:
    """timm's `legacy_xception`. Its last two convolutions come with the twelfth block."""

    def separable(x: Tensor, filters: int, name: str) -> Tensor:
        return convolve(convolve(x, None, f"{name}.conv1", 3, rate=pyramid.rate), filters, f"{name}.pointwise")

    x = relu(normalise(convolve(x, 32, "conv1", 3, *pyramid.descend(), pad=pyramid.aligned), "bn1"))
    x = pyramid.keep(relu(normalise(convolve(x, 64, "conv2", 3, pad=pyramid.aligned), "bn2")))
    plan = _XCEPTION[: pyramid.blocks]
    for number, (widths, native_stride) in enumerate(plan, 1):
        name, y = f"block{number}", x
        for index, width in enumerate(widths):
            place = 3 * index + (number > 1)  # The first block does not start with a ReLU.
            y = separable(relu(y) if place else y, width, f"{name}.rep.{place}")
            y = normalise(y, f"{name}.rep.{place + 1}", residual=native_stride == 1 and index == 2)
        if native_stride > 1:
            stride = pyramid.descend()[0]
            # These features can be negative, so zero padding would change their maximum.
            y = layers.MaxPooling2D(3, 1, "same", name=f"{name}.pool")(y)
            y = layers.MaxPooling2D(1, stride, name=f"{name}.thin")(y) if stride > 1 else y
            x = normalise(convolve(x, widths[-1], f"{name}.skip", 1, stride), f"{name}.skipbn")
        x = pyramid.keep(layers.Add(name=f"{name}.add")([x, y]))
    if plan == _XCEPTION:
        x = relu(normalise(separable(x, 1536, "conv3"), "bn3"))
        pyramid.keep(relu(normalise(separable(x, 2048, "conv4"), "bn4")))


def xception65(x: Tensor, pyramid: Pyramid) -> None:
    """timm's `xception65`. As in DeepLab, a level is the second convolution of the block that leaves it."""
    x = relu(normalise(convolve(x, 32, "stem.0.conv", 3, *pyramid.descend()), "stem.0.bn", _EPSILON65))
    x = relu(normalise(convolve(x, 64, "stem.1.conv", 3), "stem.1.bn", _EPSILON65))
    for number, (widths, native_stride) in enumerate(_XCEPTION65[: pyramid.blocks]):
        name, y = f"blocks.{number}", x
        for index, width in enumerate(widths, 1):
            if index == 3:
                pyramid.keep(y)
            stride, rate = pyramid.descend(native_stride if index == 3 else 1)
            unit = f"{name}.stack.conv{index}"
            y = normalise(convolve(relu(y), None, f"{unit}.conv_dw", 3, stride, rate), f"{unit}.bn_dw", _EPSILON65)
            y = convolve(y, width, f"{unit}.conv_pw")
            y = normalise(y, f"{unit}.bn_pw", _EPSILON65, residual=native_stride == 1 and index == 3)
        if native_stride > 1:
            x = normalise(
                convolve(x, widths[-1], f"{name}.shortcut.conv", 1, stride), f"{name}.shortcut.bn", _EPSILON65
            )
        x = pyramid.keep(layers.Add(name=f"{name}.add")([x, y]))
    if pyramid.blocks is None or pyramid.blocks > len(_XCEPTION65):
        for index, width in enumerate((1536, 1536, 2048), 1):
            unit = f"blocks.20.stack.conv{index}"
            x = relu(normalise(convolve(x, None, f"{unit}.conv_dw", 3, rate=pyramid.rate), f"{unit}.bn_dw", _EPSILON65))
            x = pyramid.keep(relu(normalise(convolve(x, width, f"{unit}.conv_pw"), f"{unit}.bn_pw", _EPSILON65)))
