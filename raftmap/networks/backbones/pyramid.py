"""The strides and feature levels of a backbone that is being built."""

from dataclasses import dataclass, field

from raftmap.networks.layers import Tensor


@dataclass
class Pyramid:
    """Decides which of a backbone's strides are taken, and collects its features."""

    blocks: int | None
    """How many blocks to keep, or None for all."""
    output_stride: int
    """Stages that would pass this keep their resolution instead."""
    dilation: bool
    """Whether those stages are dilated, and so see as far as they did in pretraining."""
    aligned: bool
    """Whether to pad where the original does not, so that each level is exactly half the size of the one before."""
    stride: int = 1
    rate: int = 1
    levels: dict[int, Tensor] = field(default_factory=dict)

    def descend(self, stride: int = 2) -> tuple[int, int]:
        """The stride and the dilation rate for a layer that has `stride` in the original."""
        rate = self.rate
        if self.stride * stride <= self.output_stride:
            self.stride *= stride
            return stride, rate
        self.rate *= stride if self.dilation else 1
        return 1, rate

    def keep(self, x: Tensor) -> Tensor:
        """Make `x` the features at the present stride."""
        self.levels[self.stride] = x
        return x
