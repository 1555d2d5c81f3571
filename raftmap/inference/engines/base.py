"""What every engine offers."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

Labelled = tuple[np.ndarray, np.ndarray | None]
"""Class ids, and if it was asked for the chosen class's probability in per cent: each uint8 [height, width]."""


@dataclass(frozen=True)
class Setup:
    """How a network is run."""

    name: str
    device: str
    precision: str

    def __str__(self) -> str:
        return f"{self.name} on the {self.device} in {self.precision}"


class Engine(Protocol):
    """Labels windows whose sides are multiples of the network's stride. Threads may share it."""

    setup: Setup
    least_px: int
    """Smaller windows are slower, so those at a raster's edge should reach further inwards."""

    def label(self, pixels: np.ndarray, with_confidence: bool) -> Labelled:
        """Label raw pixels [height, width, bands]."""
