"""The checkpoints of a classifier, which has one fine-tuning for each fold."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path

from raftmap.files.outputs import FolderOutput
from raftmap.training.checkpoint import Checkpoint
from raftmap.training.classifier.collection import Collection
from raftmap.training.classifier.recipe import ClassifierRecipe


class Runs:
    """Files beside the output, named `OUTPUT.partial.npz`, `OUTPUT.partial-2.npz` and so on."""

    def __init__(self, images: Collection, recipe: ClassifierRecipe, output: FolderOutput, overwrite: bool) -> None:
        self._images, self._recipe, self._output, self._overwrite = images, recipe, output, overwrite
        self._files: list[Path] = []

    def next(self) -> tuple[Checkpoint, Path]:
        """The state of the next fine-tuning, and its file."""
        images, number = self._images, f"-{len(self._files) + 1}" if self._files else ""
        saved = self._output.scratch.with_name(f"{self._output.draft.name}.partial{number}.npz")
        data = images.digests, images.labels.tolist(), images.groups.tolist(), [photo.split for photo in images.photos]
        settings = asdict(self._recipe), images.scaling and asdict(images.scaling)
        run = Checkpoint.load(saved, hashlib.sha256(json.dumps([settings, data]).encode()).hexdigest(), self._overwrite)
        self._files.append(saved)
        return run, saved

    def remove(self) -> None:
        """Delete the files, once there is nothing left to continue."""
        for file in self._files:
            file.unlink()
