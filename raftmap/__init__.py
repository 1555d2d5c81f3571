"""Map aquaculture in satellite mosaics."""

__version__ = "0.1.0"
