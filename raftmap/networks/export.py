"""`export`: a model as a SavedModel, a frozen graph, an ONNX file or a Keras file, none of which needs raftmap."""

from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any, get_args

from raftmap import settings
from raftmap.bundle import Bundle
from raftmap.errors import RaftmapError
from raftmap.files.outputs import FolderOutput, Output
from raftmap.files.paths import PathLike
from raftmap.networks import deepness
from raftmap.networks.model_input import ModelInput
from raftmap.results import Result

_BY_SUFFIX: dict[str, settings.ExportFormat] = {".pb": "frozen", ".onnx": "onnx", ".keras": "keras"}
_OTHER_FORMATS = (".tflite", ".h5", ".pt", ".pth", ".xml", ".safetensors", ".zip", ".dlpk")


@dataclass(frozen=True)
class Export(Result):
    """What `export_model` wrote."""

    output: Path
    format: str
    classes: tuple[str, ...]
    input: ModelInput
    tile_px: int | None = None
    """The side of an ONNX file's input. The other formats take any size."""

    def to_json(self) -> dict[str, Any]:
        """The result as the command prints it."""
        own = {"output": str(self.output), "format": self.format, "classes": list(self.classes)}
        return own | asdict(self.input) | {"tile_px": self.tile_px}


def export_model(
    model: PathLike,
    output: PathLike,
    *,
    format: settings.ExportFormat | None = None,
    tile: int | None = None,
    overwrite: bool = False,
) -> Export:
    """Write a model for other programs.

    Args:
        model: A model folder.
        output: The folder or file to write.
        format: A `savedmodel`'s `serving_default` takes raw pixels as `image` [batch, height, width, bands], in the
            training data's type and at any size, and returns `labels` (uint8) and `probabilities`. A `frozen` graph is
            one `.pb` with the official DeepLab names, `ImageTensor:0` and `SemanticPredictions:0` (int64). `onnx` takes
            raw values over 255, as float32 [batch, bands, tile, tile], and gives class probabilities, as the QGIS
            plugin Deepness expects. `keras` is the bare network, of stock layers, from raw pixels to logits. The
            default goes by the output's name: `.pb`, `.onnx`, `.keras`, or else a SavedModel.
        tile: The side of an ONNX file's input in pixels, which is about 512 by default.
        overwrite: Whether an earlier export may be replaced.
    """
    suffix = Path(output).suffix.lower()
    if format is None and suffix in _OTHER_FORMATS:
        raise RaftmapError(
            f"{output}: raftmap does not write that format; name a SavedModel's folder, a .pb, a .onnx or a .keras."
        )
    format = format or _BY_SUFFIX.get(suffix, "savedmodel")
    if format not in get_args(settings.ExportFormat):
        raise RaftmapError(f"{format!r} is no export format; choose savedmodel, frozen, onnx or keras.")
    if format != _BY_SUFFIX.get(suffix, format):
        raise RaftmapError(f"{output} is named as another format than {format}; change the name, or drop --format.")
    if format == "keras" and not str(output).endswith(".keras"):
        raise RaftmapError(f"{output}: Keras loads only files named .keras; end the name with that.")
    if tile is not None and format != "onnx":
        raise RaftmapError(f"{output}: only an ONNX file has a fixed size; drop --tile.")
    bundle = Bundle.load(model)
    if format in ("frozen", "onnx") and bundle.kind == "classifier":
        raise RaftmapError(f"{model} is a classifier, and the {format} format is for maps; export a savedmodel.")
    side_px = deepness.choose_side(bundle, tile) if format == "onnx" else None
    target = partial(FolderOutput, marker="saved_model.pb") if format == "savedmodel" else Output
    with target(output, overwrite=overwrite, inputs=[model]) as written:
        from raftmap.networks import serving
        from raftmap.networks.storage import load_network

        if side_px:
            deepness.write_onnx(bundle, written.draft, side_px)
        elif format == "keras":
            load_network(bundle).save(written.draft)
        else:
            (serving.write_frozen if format == "frozen" else serving.write_saved_model)(bundle, written.draft)
    return Export(written.path, format, bundle.classes.names, ModelInput.of(bundle), side_px)
