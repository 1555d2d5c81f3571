"""What an exported model must be given. raftmap chooses and converts bands itself, and other programs do not."""

from dataclasses import dataclass

from raftmap.bands.meaning import Bands
from raftmap.bundle import Bundle


@dataclass(frozen=True)
class ModelInput:
    """The bands of the training imagery, in their order and as it stored them. None is what it did not declare."""

    bands: int
    dtype: str
    band_names: list[str] | None
    """With "" for a band that has no name."""
    scales: list[float] | None
    offsets: list[float] | None
    """The model takes (a physical value, such as reflectance, less the offset) over the scale."""
    decibels: bool
    pixel_size_m: float | None

    @classmethod
    def of(cls, bundle: Bundle) -> ModelInput:
        """A model's input."""
        own = bundle.meaning or Bands.unnamed(bundle.bands)
        return cls(
            bundle.bands, bundle.dtype, list(own.names) if any(own.names) else None, list(own.scales) or None,
            list(own.offsets) or None, own.decibels, bundle.pixel_size_m,
        )  # fmt: skip

    def describe(self) -> list[str]:
        """The same in sentences."""
        names = Bands(tuple(self.band_names or [""] * self.bands)).describe()
        if self.scales and self.offsets:
            scales, offsets = (", ".join(f"{value:g}" for value in own) for own in (self.scales, self.offsets))
            units = f"are (physical value - offset) / scale, with the scales {scales} and the offsets {offsets}"
        else:
            units = "are in dB" if self.decibels else "are as the training imagery stored them"
        return [
            f"Give it these bands of the training imagery, in this order: {names}.",
            f"Raw values {units}.",
            *([f"Pixels should be {self.pixel_size_m:.3g} m wide."] if self.pixel_size_m else []),
        ]
