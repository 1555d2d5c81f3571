"""A classifier's backbone, written into its model folder. A copy is kept, so that later runs need no TensorFlow."""

import hashlib
import json
import zipfile
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

from raftmap import networks
from raftmap.backends.openvino import core, ov, save_graph
from raftmap.bundle import BACKBONE_FILE, CPU_FILE, Scaling
from raftmap.data.labels.photos import DECODING
from raftmap.files.scratch import scratch_folder
from raftmap.networks.design import ClassifierDesign
from raftmap.training.classifier import features

if TYPE_CHECKING:
    from raftmap.backends.tensorflow import keras

_WEIGHTS_FILE = CPU_FILE.replace(".xml", ".bin")
_FILES = (BACKBONE_FILE, CPU_FILE, _WEIGHTS_FILE)
_KEPT = 4
"""How many backbones the cache holds. Each takes twice the size of its weights."""


@dataclass(frozen=True)
class Extractor:
    """What a head needs to know of a backbone."""

    width: int
    views: dict[str, slice]
    """The parts of the feature vector that a head may use alone."""
    key: str
    """Names its cached features."""


@dataclass(frozen=True)
class Origin:
    """All that a backbone is made from, before any fine-tuning."""

    design: ClassifierDesign
    weights: Path | None
    chips: Scaling | None
    dtype: str
    seed: int

    def build(self) -> keras.Model:
        """The Keras network. This starts TensorFlow."""
        from raftmap.backends.tensorflow import keras
        from raftmap.networks.classifier import build_extractor

        keras.utils.set_random_seed(self.seed)
        return build_extractor(self.design, self.weights, self.chips)

    def write(self, folder: Path) -> Extractor:
        """Put the backbone into a model folder, from the cache if it is there and whole."""
        kept = features.cache_folder() / f"{self._digest()}.zip"
        try:
            with zipfile.ZipFile(kept) as archive:
                archive.extractall(folder, _FILES)
                about = json.loads(archive.read("about.json"))
        except OSError, KeyError, ValueError, EOFError, zipfile.BadZipFile:
            about = self._make(folder)
            with suppress(OSError):
                _keep(folder, about, kept)
        with suppress(OSError):
            kept.touch()
            for stale in sorted(kept.parent.glob("*.zip"), key=lambda file: file.stat().st_mtime)[:-_KEPT]:
                stale.unlink()
        return Extractor(about["width"], {name: slice(*ends) for name, ends in about["views"].items()}, about["key"])

    def _make(self, folder: Path) -> dict[str, Any]:
        from raftmap.networks.classifier import feature_views

        write_extractor(network := self.build(), self.dtype, folder)
        views = {name: (view.start, view.stop) for name, view in feature_views(self.design, network).items()}
        return {"width": network.output_shape[-1], "views": views, "key": features.features_key(network)}

    def _digest(self) -> str:
        """It takes in the code that builds networks, which may change between two releases."""
        versions = [metadata.version(name) for name in ("keras", "openvino")]
        same = replace(self, design=replace(self.design, head=""), weights=None, seed=0 if self.weights else self.seed)
        digest = hashlib.sha256(repr((same, DECODING, versions)).encode())
        for path in filter(None, [self.weights, Path(__file__), *sorted(Path(networks.__path__[0]).rglob("*.py"))]):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()[:24]


def write_extractor(network: keras.Model, dtype: str, folder: Path) -> None:
    """Put a backbone into a model folder, for Keras and for OpenVINO. The graph is given its head later."""
    from raftmap.networks.to_openvino import to_openvino

    network.save(folder / BACKBONE_FILE)
    save_graph(to_openvino(network, dtype), folder / CPU_FILE)


def read_extractor(folder: Path) -> ov.Model:
    """The graph that `write_extractor` wrote. It holds no file open, so it may be written over."""
    return core().read_model((folder / CPU_FILE).read_bytes(), (folder / _WEIGHTS_FILE).read_bytes())


def _keep(folder: Path, about: dict[str, Any], path: Path) -> None:
    """One file, so that other runs see all of it or none, and a zip, whose checksums show damage."""
    with scratch_folder(path.parent) as scratch:
        with zipfile.ZipFile(scratch / path.name, "w") as archive:
            archive.writestr("about.json", json.dumps(about))
            for name in _FILES:
                archive.write(folder / name, name)
        (scratch / path.name).replace(path)
