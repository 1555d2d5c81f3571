"""`export`: a model as a SavedModel or a frozen graph, which needs neither raftmap nor Keras."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, get_args

from raftmap import settings
from raftmap.bundle import Bundle
from raftmap.errors import RaftmapError
from raftmap.files.outputs import FolderOutput, Output
from raftmap.files.paths import PathLike

_OTHER_FORMATS = (".onnx", ".tflite", ".h5", ".keras", ".pt", ".pth", ".xml", ".safetensors", ".zip", ".dlpk")


@dataclass(frozen=True)
class Export:
    """What `export_model` wrote."""

    output: Path
    format: str
    classes: tuple[str, ...]
    bands: int
    dtype: str

    def to_json(self) -> dict[str, Any]:
        """The result as the command prints it."""
        return vars(self) | {"output": str(self.output), "classes": list(self.classes)}


def export_model(
    model: PathLike, output: PathLike, *, format: settings.ExportFormat | None = None, overwrite: bool = False
) -> Export:
    """Write a model for other TensorFlow programs.

    Args:
        model: A model folder.
        output: The folder or file to write.
        format: A `savedmodel`'s `serving_default` takes raw pixels as `image` [batch, height, width, bands], in the
            training data's type and at any size, and returns `labels` (uint8) and `probabilities`. A `frozen` graph is
            one `.pb` with the official DeepLab names, `ImageTensor:0` and `SemanticPredictions:0` (int64). The default
            is `frozen` for an output that ends in `.pb`.
        overwrite: Whether an earlier export may be replaced.
    """
    if format is None and Path(output).suffix.lower() in _OTHER_FORMATS:
        raise RaftmapError(f"{output}: raftmap does not write that format; name a folder for a SavedModel, or a .pb.")
    format = format or ("frozen" if Path(output).suffix.lower() == ".pb" else "savedmodel")
    if format not in get_args(settings.ExportFormat):
        raise RaftmapError(f"{format!r} is no export format; choose savedmodel or frozen.")
    bundle = Bundle.load(model)
    if format == "frozen" and bundle.kind == "classifier":
        raise RaftmapError(f"{model} is a classifier, and a frozen graph is DeepLab's format; export a savedmodel.")
    target = Output if format == "frozen" else partial(FolderOutput, marker="saved_model.pb")
    with target(output, overwrite=overwrite, inputs=[model]) as written:
        from raftmap.networks import serving

        (serving.write_frozen if format == "frozen" else serving.write_saved_model)(bundle, written.draft)
    return Export(written.path, format, bundle.classes.names, bundle.bands, bundle.dtype)
