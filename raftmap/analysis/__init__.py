"""From maps to figures. Nothing here loads TensorFlow."""

from typing import Literal, get_args

Outline = Literal["pixels", "simple", "rectangles"]
OUTLINES = get_args(Outline)
DEFAULT_POINTS = 1000
"""The size of an accuracy sample. It is here so that `--help` can show it without loading a library."""
