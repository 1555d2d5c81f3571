"""The settings of a DeepLab network. They are checked before TensorFlow starts, so nothing heavy is imported."""

from dataclasses import dataclass, field

from raftmap.settings import among, between

IMAGENET_REPOSITORIES = {"mobilenet_v2": "timm/mobilenetv2_100.ra_in1k"}


@dataclass(frozen=True)
class Design:
    """See `models/default.toml` for what each means."""

    backbone: str = field(metadata=among(*IMAGENET_REPOSITORIES))
    blocks: int = field(metadata=between(4, 17))
    downscale: int = field(metadata=among(1, 2))
    output_stride: int = field(metadata=among(8, 16))
    atrous_rates: tuple[int, ...] = field(metadata=between(1, 36))
    aspp_width: int = field(metadata=between(8, 1024))
    decoder_stride: int = field(metadata=among(2, 4))
    decoder_width: int = field(metadata=between(8, 1024))
