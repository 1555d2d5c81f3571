"""From maps to figures. Nothing here loads TensorFlow."""

DEFAULT_POINTS = 1000
"""The size of an accuracy sample. It is here so that `--help` can show it without loading a library."""
