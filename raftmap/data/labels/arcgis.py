"""The classes of a folder that ArcGIS's Export Training Data has written."""

from pathlib import Path

from raftmap.classes import BACKGROUND, ClassTable
from raftmap.data.labels.class_lists import IGNORE_LABEL, ClassList, is_name, tidy_label
from raftmap.data.labels.labelme import read_json
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError

DEFINITION = "esri_model_definition.emd"
_CLASSIFIED_TILES = "Classified_Tiles"


def check_mode(path: Path, encoding: str | None) -> None:
    """Refuse an export of boxes, of instances or of whole tiles."""
    document = read_json(path, encoding)
    if isinstance(document, dict) and (mode := document.get("MetaDataMode", _CLASSIFIED_TILES)) != _CLASSIFIED_TILES:
        raise RaftmapError(f"{path} describes {mode!s:.40}; export again with the metadata format Classified Tiles.")


def read_definition(path: Path, encoding: str | None) -> ClassList:
    """The class of each value of the label tiles. ArcGIS writes 0 wherever nothing was drawn."""
    check_mode(path, encoding)
    document = read_json(path, encoding)
    try:
        names = {int(entry["Value"]): tidy_label(str(entry["Name"])) for entry in document["Classes"]}
    except KeyError, TypeError, ValueError, OverflowError:
        names = {}
    if not names or not all(map(is_name, names.values())):
        raise RaftmapError(f"{path} does not give each class a Value and a Name; export the training data again.")
    if 0 not in names:
        drawn = ClassTable.from_names(names.values()).background_name
        if drawn:
            doubt(f"{path}: the class {drawn} is taken to be the background, so pixels without a class are ignored")
        names[0] = IGNORE_LABEL if drawn else BACKGROUND
    return ClassList(dict(sorted(names.items())), path)
