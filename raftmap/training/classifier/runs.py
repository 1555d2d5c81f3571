"""The checkpoints of a classifier, which has one fine-tuning for each fold."""

from dataclasses import asdict
from pathlib import Path

from raftmap.files.outputs import FolderOutput
from raftmap.training.checkpoint import Checkpoint
from raftmap.training.classifier.collection import Collection
from raftmap.training.classifier.recipe import ClassifierRecipe


class Runs:
    """Their files beside the output, in the order of the fine-tunings."""

    def __init__(self, images: Collection, recipe: ClassifierRecipe, output: FolderOutput, overwrite: bool) -> None:
        self._images, self._recipe, self._output, self._overwrite = images, recipe, output, overwrite
        self._files: list[Path] = []

    def next(self) -> tuple[Checkpoint, Path]:
        """The state of the next fine-tuning, and its file."""
        images = self._images
        data = images.digests, images.labels.tolist(), images.groups.tolist(), [photo.split for photo in images.photos]
        settings = asdict(self._recipe), images.scaling and asdict(images.scaling)
        run, saved = Checkpoint.beside(self._output, [settings, data], self._overwrite, len(self._files) + 1)
        self._files.append(saved)
        return run, saved

    def remove(self) -> None:
        """Delete the files, once there is nothing left to continue."""
        for file in self._files:
            file.unlink()
