"""Python objects as the files that raftmap's functions read."""

import inspect
import json
import os
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence, Set, ValuesView
from contextlib import ExitStack
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args, get_type_hints

from raftmap.errors import RaftmapError
from raftmap.files.scratch import scratch_folder
from raftmap.results import Result

_WRITTEN = ("output", "table", "sheet", "points", "chips")
"""What is written to these would be lost with a temporary file."""


class Inputs:
    """The temporary files of one call, which last as long as `stack`. Each is named after its keyword."""

    def __init__(self, function: Callable, stack: ExitStack) -> None:
        self._function, self._stack, self._folder = function.__name__, stack, Path()
        self._keywords: dict[str, str] = {}

    def convert(self, parameter: inspect.Parameter, value: Any) -> Any:
        """An argument as the function takes it."""
        if "PathLike" not in str(parameter.annotation) or value is None or isinstance(value, str | os.PathLike):
            return value
        if type(value) in get_args(parameter.annotation):
            return value
        name = parameter.name
        if name == "recipe" and isinstance(value, Mapping):
            return self._recipe(value)
        takes_several = parameter.kind is parameter.VAR_POSITIONAL or "Sequence" in str(parameter.annotation)
        if takes_several and isinstance(value, Sequence | Set | ValuesView | Iterator):
            from raftmap.api.features import is_feature

            if not (value := list(value)) or not all(map(is_feature, value)):
                return [self._path(f"{name}[{index}]", each) for index, each in enumerate(value)]
        return self._path(name, value)

    def by_keyword(self, text: str) -> str:
        """A message in which each temporary file goes by its keyword."""
        for path, keyword in self._keywords.items():
            text = text.replace(path, f"`{keyword}`")
        return text

    def _path(self, name: str, value: Any) -> Any:
        from raftmap.api import datasets, features

        if isinstance(value, str | os.PathLike):
            return value
        if isinstance(value, Result) and name != "output":
            if (path := value.written()) is None:
                raise RaftmapError(
                    f"`{name}` is a result that wrote no file for other steps to read; give a map, a model or a layer, "
                    "or the result of a call that wrote one to its `output`."
                )
            return path
        if name in _WRITTEN:
            raise RaftmapError(f"`{name}` is written to, so it cannot be a {type(value).__name__}; give a file's name.")
        if isinstance(value, list | tuple) and value and all(isinstance(each, str | os.PathLike) for each in value):
            raise RaftmapError(f"`{name}` takes one file, and not a list; give that file's name.")
        if datasets.is_dataset(value):
            return datasets.own_name(name, value) or datasets.copy(
                value, self._file(name, ".tif", datasets.stem(value))
            )
        if (layer := features.read(name, value)) is not None:
            return features.write(layer, self._file(name, ".gpkg"))
        if name.endswith("reference") and hasattr(value, "to_csv"):
            value.to_csv(path := self._file(name, ".csv"), index=False)
            return path
        fix = "give a path, an open rasterio dataset, shapes or an earlier result"
        if type(value).__name__ == "ndarray":
            fix = "an array has no place on the ground; put it in a rasterio MemoryFile, or use Predictor.predict_image"
        raise RaftmapError(f"`{name}` cannot be a {type(value).__name__}; {fix}.")

    def _file(self, keyword: str, suffix: str, stem: str | None = None) -> Path:
        if not self._keywords:
            self._folder = self._stack.enter_context(scratch_folder(Path(tempfile.gettempdir()), mode=0o700))
        (folder := self._folder / str(len(self._keywords))).mkdir()
        path = folder / f"{stem or keyword.replace('[', '-').rstrip(']')}{suffix}"
        self._keywords[str(path)] = keyword
        return path

    def _recipe(self, settings: Mapping[str, Any]) -> Path | str:
        """Settings, alone or in their sections, as a TOML file, which is then checked as any other."""
        from raftmap.training.classifier.recipe import ClassifierRecipe
        from raftmap.training.recipe import Recipe

        kinds = get_type_hints(ClassifierRecipe if self._function == "train_classifier" else Recipe)
        homes = {entry.name: section for section, kind in kinds.items() for entry in fields(kind)}
        sections: dict[str, dict[str, Any]] = {}
        for key, value in settings.items():
            if not isinstance(value, Mapping) and key not in homes:
                raise RaftmapError(f"`recipe` has no setting {key!r}; it takes {', '.join(homes)}.")
            section, table = (key, value) if isinstance(value, Mapping) else (homes[key], {key: value})
            sections.setdefault(section, {}).update({name: own for name, own in table.items() if own is not None})
        if not any(sections.values()):
            return "default"
        lines = []
        for section, table in sections.items():
            lines += [f"[{_toml(section)}]", *(f"{_toml(key)} = {_toml(value)}" for key, value in table.items())]
        (path := self._file("recipe", ".toml")).write_text("\n".join(lines), encoding="utf-8")
        return path


def _toml(value: Any) -> str:
    """For text, numbers and lists of them, TOML is JSON."""
    return json.dumps(
        value, ensure_ascii=False, default=lambda own: own.tolist() if hasattr(own, "tolist") else str(own)
    )
