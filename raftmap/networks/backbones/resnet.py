"""ResNet (He et al. 2016), with the stride on each block's first 3 x 3 convolution."""

from raftmap.networks.backbones.pyramid import Pyramid
from raftmap.networks.layers import Tensor, convolve, layers, max_pool, normalise, relu


def resnet(x: Tensor, pyramid: Pyramid, depths: tuple[int, ...], bottleneck: bool) -> None:
    """timm's `resnet18`, `resnet34` or `resnet50`, by the number of blocks in each stage."""
    x = pyramid.keep(relu(normalise(convolve(x, 64, "conv1", 7, *pyramid.descend()), "bn1")))
    x = max_pool(x, "maxpool", pyramid.descend()[0])
    plan = [(stage, index) for stage, depth in enumerate(depths) for index in range(depth)]
    for stage, index in plan[: pyramid.blocks]:
        name, width = f"layer{stage + 1}.{index}", 64 << stage
        stride, rate = pyramid.descend(2 if stage and not index else 1)
        # Each is filters, size, stride and rate.
        if bottleneck:
            convolutions = [(width, 1, 1, 1), (width, 3, stride, rate), (4 * width, 1, 1, 1)]
        else:
            convolutions = [(width, 3, stride, rate), (width, 3, 1, pyramid.rate)]
        y = x
        for number, (filters, size, step, spread) in enumerate(convolutions, 1):
            y = convolve(relu(y) if number > 1 else y, filters, f"{name}.conv{number}", size, step, spread)
            y = normalise(y, f"{name}.bn{number}", residual=number == len(convolutions))
        if x.shape[-1] != y.shape[-1]:
            x = normalise(convolve(x, y.shape[-1], f"{name}.downsample.0", 1, stride), f"{name}.downsample.1")
        x = pyramid.keep(relu(layers.Add(name=f"{name}.add")([x, y])))
