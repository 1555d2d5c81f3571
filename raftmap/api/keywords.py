"""Messages are written for the command line. These are the same messages for Python."""

import inspect
import os
import re
from collections.abc import Iterable, Mapping

FUNCTIONS = {
    "demo": "run_demo", "slice": "slice_mosaic", "prepare": "prepare_dataset", "train deeplab": "train_deeplab",
    "train mlc": "train_mlc", "train classifier": "train_classifier", "train": "train_deeplab", "evaluate": "evaluate",
    "predict": "predict", "area": "measure_area", "polygons": "extract_polygons", "change": "measure_change",
    "series": "measure_series", "sample": "draw_sample", "review": "review_points", "assess": "assess_map",
    "report": "write_report", "suggest": "suggest_marks", "export": "export_model",
}  # fmt: skip
_KEYWORDS = {
    "tolerance": "tolerance_m", "buffer": "buffer_m", "pixel-size": "pixel_size_m", "min-area": "min_area_m2",
    "from": "from_model", "objects": "count_objects", "class": "classes",
}  # fmt: skip
"""The keywords that are not their flags' names."""
_LISTS = ("bands", "class")
_COMMAND = re.compile(rf"`(?:raftmap )?({'|'.join(FUNCTIONS)})((?: --[^`]*)?)`")
_FLAG = re.compile(r"`[^`]*`|(?<![^\s(])--([a-z][a-z-]*)(?: ([^\s;)]*[^\s;),.:]))?")
_NUMBER = re.compile(r"-?(\d+\.?\d*(e[+-]?\d+)?|nan|inf)")
_VALUE = re.compile(r".*[\d/.A-Z].*|gbk|accurate|detail|paper|none|imagenet|nan|inf")
"""After a flag, any other word goes on with the sentence, unless it is an argument or one of the flag's choices."""


def in_keywords(message: str, parameters: Mapping[str, inspect.Parameter], arguments: Iterable[object] = ()) -> str:
    """A message with keywords for flags, and functions for commands. The `arguments` that it quotes stay as given."""
    given = [os.fspath(value) for value in arguments if isinstance(value, str | os.PathLike)]

    def keyword(found: re.Match) -> str:
        flag, word = found.groups()
        if flag is None or any(f"--{flag}" in text for text in given):
            return found[0]
        plain = flag.removeprefix("no-").replace("-", "_")
        name = next((name for name in (_KEYWORDS.get(flag), plain, f"{plain}_px") if name in parameters), None)
        is_switch = name is not None and isinstance(parameters[name].default, bool)
        name = name or _KEYWORDS.get(flag, plain)
        rest = "" if word is None else f" {word}"
        if is_switch:
            return f"{name}={not flag.startswith('no-')}{rest}"
        choices = str(parameters[name].annotation) if name in parameters else ""
        if word is None or not (_VALUE.fullmatch(word) or word in given or f"'{word}'" in choices or "," in word):
            return f"`{name}`{rest}"
        parts = word.split(",") if flag in _LISTS else [word]
        values = ", ".join(part if _NUMBER.fullmatch(part) or part[:1] in "'\"" else f'"{part}"' for part in parts)
        return f"{name}=[{values}]" if flag in _LISTS else f"{name}={values}"

    def function(found: re.Match) -> str:
        keywords = _FLAG.sub(keyword, found[2]).strip()
        keywords = re.sub(r"`(\w+)`", r"\1=...", keywords)
        return f"`{FUNCTIONS[found[1]]}({keywords})`" if keywords else f"`{FUNCTIONS[found[1]]}`"

    return _FLAG.sub(keyword, _COMMAND.sub(function, message))
