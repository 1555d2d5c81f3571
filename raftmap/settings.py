"""Choices that commands and the library share. Nothing heavy is imported here, because `--help` reads it."""

from typing import Literal

Engine = Literal["auto", "openvino", "tensorflow"]
Precision = Literal["auto", "float32", "bfloat16", "float16", "int8"]
ExportFormat = Literal["savedmodel", "frozen", "onnx", "keras"]
Mode = Literal["bottleneck", "finetune"]
Sampler = Literal["ros", "rus", "ros-rus"]
Balance = Literal["auto", "none", "weights", Sampler, "two-phase", "logit-adjustment", "deepsmote", "deepsmote-f1"]
Priors = Literal["equal", "labels"]

TILE_PX = 500
MIN_TILE_PX = 32
MAX_TILE_PX = 4096
ONNX_TILE_PX = 512
DEMO_MINUTES = 1.0
TOP_CLASSES = 3


def between(low: float, high: float) -> dict:
    """Metadata for a recipe's field: the values that it may take, both ends included."""
    return {"between": (low, high)}


def among(*choices: object) -> dict:
    """Metadata for a recipe's field: the values that it may take."""
    return {"among": choices}
