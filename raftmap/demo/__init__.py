"""The demonstration: a synthetic bay, and the whole study run on it."""
