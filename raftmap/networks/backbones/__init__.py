"""The convolutional backbones that segmentation and classification share. Layers are named as in timm."""

from functools import partial

from raftmap.networks.backbones.inception import inception_v3
from raftmap.networks.backbones.mobilenet import mobilenet_v2
from raftmap.networks.backbones.pyramid import Pyramid
from raftmap.networks.backbones.resnet import resnet
from raftmap.networks.backbones.xception import xception, xception65
from raftmap.networks.layers import Tensor

_BUILDERS = {
    "mobilenet_v2": mobilenet_v2,
    "resnet18": partial(resnet, depths=(2, 2, 2, 2), bottleneck=False),
    "resnet34": partial(resnet, depths=(3, 4, 6, 3), bottleneck=False),
    "resnet50": partial(resnet, depths=(3, 4, 6, 3), bottleneck=True),
    "inception_v3": inception_v3,
    "xception": xception,
    "xception65": xception65,
}


def build_backbone(
    name: str,
    x: Tensor,
    blocks: int | None = None,
    output_stride: int = 32,
    dilation: bool = True,
    aligned: bool = False,
) -> dict[int, Tensor]:
    """The feature levels of standardised pixels, by stride. The other arguments are those of `Pyramid`."""
    pyramid = Pyramid(blocks, output_stride, dilation, aligned)
    _BUILDERS[name](x, pyramid)  # type: ignore[operator]
    return pyramid.levels
