"""Backbones and the settings of networks. They are checked before TensorFlow starts, so nothing heavy is imported."""

from dataclasses import dataclass, field

from raftmap.settings import among, between

Triple = tuple[float, float, float]


@dataclass(frozen=True)
class Backbone:
    """A backbone's pretrained weights, and the images that they expect."""

    repository: str
    """On huggingface.co, or empty if there is nothing to load."""
    blocks: int = 0
    """How many blocks DeepLab keeps unless a recipe says. 0 for a backbone that only classifies."""
    image_px: int = 224
    mean: Triple = (0.485, 0.456, 0.406)
    std: Triple = (0.229, 0.224, 0.225)
    rate_share: float = 1
    """The share of DeepLab's learning rate that the pretrained layers can bear."""
    frozen_share: float = 0
    """The share of them, from the first, that DeepLab leaves as they are."""
    revision: str = "main"
    """The commit of the repository, so that the weights cannot change under a study."""


TRANSFORMER = "dinov2_small"
WINDOW_PX = 192
"""The side of the squares within which the transformer attends, in segmentation."""
HISTOGRAM = "colour_histogram"
"""Features that need no pretraining, for baselines."""
_HALF = (0.5, 0.5, 0.5)

BACKBONES = {
    "mobilenet_v2": Backbone("timm/mobilenetv2_100.ra_in1k", 8, revision="5afa12513b048c79b9147a5d210e9bdc50035481"),
    "resnet18": Backbone("timm/resnet18.a1_in1k", 6, revision="491b427b45c94c7fb0e78b5474cc919aff584bbf"),
    "resnet34": Backbone("timm/resnet34.a1_in1k", 13, revision="0e8757122c4c09b15fb9300c0fd09b3fe89e28bf"),
    "resnet50": Backbone("timm/resnet50.a1_in1k", 13, revision="767268603ca0cb0bfe326fa87277f19c419566ef"),
    "inception_v3": Backbone(
        "timm/inception_v3.tv_in1k", 8, 299, _HALF, _HALF, revision="393d84cc85c467d8fbc0dc81a65c04e87a32572c"
    ),
    "xception": Backbone("timm/legacy_xception.tf_in1k", 11, 299, _HALF, _HALF),
    "xception65": Backbone("timm/xception65.tf_in1k", 19, 299, _HALF, _HALF),
    TRANSFORMER: Backbone(
        "facebook/dinov2-small",
        6,
        rate_share=0.02,
        frozen_share=0.5,
        revision="ed25f3a31f01632728cabb09d1542f84ab7b0056",
    ),
    HISTOGRAM: Backbone("", 0, 64, (0, 0, 0), (1, 1, 1)),
}
SEGMENTING = tuple(name for name, backbone in BACKBONES.items() if backbone.blocks)


@dataclass(frozen=True)
class DeepLabDesign:
    """See `models/default.toml` for what each means."""

    backbone: str = field(metadata=among(*SEGMENTING))
    blocks: int = field(metadata=between(0, 21))
    downscale: int = field(metadata=among(1, 2))
    output_stride: int = field(metadata=among(8, 16))
    dilation: bool
    atrous_rates: tuple[int, ...] = field(metadata=between(1, 36))
    aspp_width: int = field(metadata=between(8, 1024))
    pooled_tile_px: int = field(metadata=between(0, 2048))
    dropout: float = field(metadata=between(0, 0.9))
    detail_width: int = field(metadata=between(8, 1024))
    decoder_stride: int = field(metadata=among(2, 4))
    decoder_width: int = field(metadata=between(8, 1024))


@dataclass(frozen=True)
class ClassifierDesign:
    """See `models/classifier/default.toml` for what each means."""

    backbone: str = field(metadata=among(*BACKBONES))
    image_px: int = field(metadata=between(0, 1024))
    all_levels: bool
    head: str = field(metadata=among("softmax", "svm"))

    @property
    def side_px(self) -> int:
        """The side that images are resized to."""
        return self.image_px or BACKBONES[self.backbone].image_px
