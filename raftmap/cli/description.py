"""The commands of a study as plain data, read from their own definitions. The QGIS plugin's dialogs are made of it."""

import re
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from raftmap.cli.stages import STAGE_OF

_TITLES = {
    "train deeplab": "Train a model from marks", "suggest": "Where to mark next",
    "predict": "Predict a map", "area": "Area by class and zone",
    "polygons": "Polygons of the objects", "change": "Change between two dates", "series": "Series of dates",
    "sample": "Draw a sample", "review": "Label the sample", "assess": "Score the map and adjust its hectares",
    "report": "Write a report",
}  # fmt: skip
_PATHS = {
    "polygons": ("AOI", "ZONES", "REFERENCE_AOI"),
    "features": ("DATA",),
    "points": ("POINTS",),
    "layer": ("REFERENCE", "EARLIER_REFERENCE", "CHANGE_REFERENCE", "MASK"),
    "raster": ("INPUT", "BEFORE", "AFTER", "PROBABILITIES"),
    "folder": ("MODEL", "FROM", "VALIDATION"),
}
"""What a path is, where its metavar does not say. Any other is a plain file."""
_RASTER_METAVARS = ("MAP", "RASTER", "LATER_RASTER", "MOSAIC")
_WRITTEN = {"tif": "raster", "gpkg": "features", "csv": "csv", "html": "html"}
_FIELDS = {"ZONE_FIELD": ("ZONES",), "LABEL_FIELD": ("DATA", "POINTS")}
"""The layers whose fields are offered."""
_LABELS = {
    "series MAP": "Maps, the earliest first", "report MAP": "Maps, the earliest first", "ALIGN": "Align the dates",
    "AOI": "Area of interest", "DATA": "Marks", "INPUT": "Imagery", "IMAGE": "Imagery", "FROM": "Adapt this model",
    "LATER_RASTER": "Later imagery", "MIN_AREA": "Smallest object", "CRS": "CRS", "REFERENCE_AOI": "Reference's area",
    "MOSAIC": "Imagery", "suggest COUNT": "Places", "suggest OUTPUT": "Places to mark", "CHIPS": "Chips for Labelme",
    "COUNT": "Points", "TABLE": "Table", "train AOI": "Area that is labelled completely",
    "train OUTPUT": "Model folder", "predict OUTPUT": "Map", "area OUTPUT": "Table", "polygons OUTPUT": "Objects",
    "change OUTPUT": "Change map", "series OUTPUT": "Ledger", "sample OUTPUT": "Sample", "report OUTPUT": "Report",
}  # fmt: skip
_HELP = {
    "train DATA": "Outlines, strokes or points over the imagery, each with its class in a field.",
    "train IMAGE": "The imagery that the marks were drawn on.",
    "train OUTPUT": "A new folder. Name one, as QGIS deletes its temporary files when it closes.",
    "train AOI": "Only if every object in it is outlined. Without it, what is not marked is unknown.",
    "suggest OUTPUT": "The places to write.",
    "series OUTPUT": "A polygon for each object, with its history.",
    "polygons OUTPUT": "A polygon for each object.",
    "predict INPUT": "One mosaic, or several scenes to join.",
    "predict OUTPUT": "The map to write.",
    "sample OUTPUT": "The points to write. Name a file, so that their labels are kept.",
}
"""In place of what speaks of files that only the command line takes."""
_IMAGERY = ("train IMAGE", "suggest MOSAIC", "predict INPUT", "review IMAGE", "review LATER_RASTER")
"""These may be products, which QGIS does not open as one layer."""
_WITHOUT_FIGURES = ("suggest", "review", "report")
_UNITS = {"METRES": "metres", "M2": "m²", "PX": "pixels"}
_USUAL = (
    "AOI", "COUNT", "DATA", "IMAGE", "LABEL_FIELD", "LATER_RASTER", "MIN_AREA", "MINUTES", "OUTLINES", "OUTPUT",
    "OVERWRITE", "REFERENCE", "TITLE", "TOLERANCE", "ZONES", "ZONE_FIELD",
)  # fmt: skip
"""These and whatever is required are in view. The others are under Advanced."""
_LEFT_OUT = ("JSON", "ENCODING", "TOP", "CRS", "VALIDATION", "PARTIAL")
"""Those that mean nothing for layers, which QGIS has decoded and placed, or for maps."""


def describe_steps(root: Any) -> list[dict[str, Any]]:
    """Each step of the root command, with its arguments and options."""
    steps = []
    for words, title in _TITLES.items():
        command = root
        for word in words.split():
            command = command.commands[word]
        name, types = words.split()[0], get_type_hints(command.callback)
        options = [_describe(name, option, types[option.name]) for option in command.params if not option.hidden]
        options = [option for option in options if option["name"] not in _LEFT_OUT]
        _link_fields(options)
        options.sort(key=lambda option: option["kind"] in ("integer", "number", "choice", "switch"))  # Layers first.
        steps.append({
            "name": name, "command": words.split(), "group": STAGE_OF[name], "title": title,
            "help": _plain(command.help), "options": options, "has_figures": name not in _WITHOUT_FIGURES,
            "has_result": name != "review",  # It prints its counts as it starts, so they are stale when it ends.
        })  # fmt: skip
    return steps


def _describe(step: str, option: Any, annotation: Any) -> dict[str, Any]:
    flag = next((word for word in option.opts if word.startswith("--")), None)
    metavar = (option.metavar or "").strip("[].").split(" ")[0].rstrip(".")
    name = re.sub(r"\W", "_", flag[2:] if flag else metavar).upper()
    single, many = _element(annotation)
    writes = name == "OUTPUT" or (single is Path and option.help.startswith("Also write"))
    if writes:
        suffix = re.search(rf"\b({'|'.join(_WRITTEN)})\b", f"{metavar} {option.help}".lower())
        kind = _WRITTEN[suffix[0]] if suffix else "folder"
    elif get_origin(single) is Literal:
        kind = "choice"
    elif metavar in _RASTER_METAVARS:
        kind = "raster"
    else:
        kinds = {bool: "switch", int: "integer", float: "number", Path: "file"}
        kind = next((kind for kind, names in _PATHS.items() if name in names), kinds.get(single, "text"))
    if many and kind not in ("raster", "features"):
        kind = "text"  # One on each line.
    label = _LABELS.get(f"{step} {name}") or _LABELS.get(name) or name.replace("_", " ").capitalize()
    return {
        "name": name, "flag": flag, "opposite": next(iter(option.secondary_opts), None), "kind": kind, "writes": writes,
        "label": f"{label} ({_UNITS[metavar]})" if metavar in _UNITS else label,
        "help": _HELP.get(f"{step} {name}") or _plain(option.help), "takes_path": f"{step} {name}" in _IMAGERY,
        # Marks in a GIS always lie over an image.
        "required": option.required or (step, name) == ("train", "IMAGE"),
        # A field can be chosen only from one layer, and a later date has a parameter of its own.
        "many": many and f"{step} {name}" not in ("train DATA", "review IMAGE"),
        "usual": option.required or name in _USUAL, "default": option.default,
        "choices": list(get_args(single)) if kind == "choice" else [],
        # In training, an area says that all in it is labelled, which the current view must never be taken to say.
        "takes_extent": name == "AOI" and step != "train",
    }  # fmt: skip


def _element(annotation: Any) -> tuple[Any, bool]:
    """The type of one value, and whether there may be several."""
    if get_origin(annotation) in (Union, UnionType):
        annotation = next(part for part in get_args(annotation) if part is not NoneType)
    return (get_args(annotation)[0], True) if get_origin(annotation) is list else (annotation, False)


def _link_fields(options: list[dict[str, Any]]) -> None:
    names = [option["name"] for option in options]
    for option in options:
        if layers := [name for name in _FIELDS.get(option["name"], ()) if name in names]:
            option |= {"kind": "field", "of": layers[0]}


def _plain(text: str | None) -> str:
    return " ".join((text or "").replace("`", "").split())
