"""The one place that imports OpenVINO and NNCF, which report usage on import unless they are told not to first."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType

os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"

import openvino as ov
from openvino import opset1
from openvino import opset13 as ops

__all__ = ["core", "import_nncf", "nncf_bars_hidden", "ops", "opset1", "ov", "processor", "save_graph"]


@cache
def core() -> ov.Core:
    """The process's OpenVINO runtime."""
    return ov.Core()


def processor() -> list[str]:
    """What the processor computes natively, such as `BF16` and `INT8`."""
    return sorted(core().get_property("CPU", "OPTIMIZATION_CAPABILITIES"))


def save_graph(graph: ov.Model, path: Path) -> None:
    """Write a graph's `.xml` and `.bin`, with its weights as they are."""
    ov.save_model(graph, path, compress_to_fp16=False)


def import_nncf() -> ModuleType:
    """NNCF, which takes seconds to import and is needed only to quantise."""
    import logging

    import nncf

    # Not `nncf.set_log_level`, which would also silence any handler that a caller shares with that logger.
    logging.getLogger("nncf").setLevel(logging.ERROR)
    nncf.disable_logging()
    return nncf


@contextmanager
def nncf_bars_hidden() -> Iterator[None]:
    """NNCF draws progress bars with Rich: on standard output, or in a notebook as widgets."""
    from rich import get_console

    console = get_console()
    was_jupyter, console.is_jupyter = console.is_jupyter, False
    try:
        with redirect_stdout(io.StringIO()):
            yield
    finally:
        console.is_jupyter = was_jupyter
