"""Telling kinds of labels apart, and joining them under one class table."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from raftmap.bands.meaning import Wanted
from raftmap.classes import BACKGROUND, MAX_CLASSES, ClassTable, class_key
from raftmap.data.labels.class_lists import distinct_names, read_class_list
from raftmap.data.labels.coco import is_coco, read_coco
from raftmap.data.labels.gis import read_gis_labels
from raftmap.data.labels.items import Item, ReadOptions, Source
from raftmap.data.labels.labelme import CHECKED_FLAG, UNCHECKED, read_annotation, read_json, read_labelme
from raftmap.data.labels.mask_pairs import find_mask_folders
from raftmap.data.labels.mask_raster import read_mask_raster
from raftmap.data.labels.masks import read_masks
from raftmap.data.labels.tfrecords import find_shards, read_shards
from raftmap.data.labels.yolo import read_yolo
from raftmap.data.records.dataset import Dataset, is_dataset
from raftmap.data.records.tally import Tally
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.files.paths import split_options
from raftmap.geo.rasters import find_images
from raftmap.geo.vectors import VECTOR_SUFFIXES

_FILES_NAMED = 3


@dataclass(frozen=True)
class Labels:
    """Everything that was found under some paths."""

    paths: list[Path]
    items: list[Item]
    classes: ClassTable
    left_out: dict[str, list[str]]
    from_records: bool
    unnamed: bool
    """Whether there is one target, and the labels do not say what it is."""
    source_bands: list[int]
    """The bands that are taken from the imagery, if they are chosen, and alike for every path."""
    marks: Tally
    unlabelled: list[Item]


def read_labels(paths: Sequence[Path], options: ReadOptions) -> Labels:
    """Find the labelled images, without decoding them, and log what was left out."""
    drawn = [path for path in paths if _is_gis(path, options)]
    found = [(path, _read_source(path, options)) for path in paths if path not in drawn]
    found += [(drawn[0], read_gis_labels(drawn, options))] if drawn else []
    sources, prefixes = [source for _, source in found], dict(zip(paths, _prefixes(paths), strict=True))
    items: list[Item] = []
    left_out: dict[str, list[str]] = defaultdict(list)
    for path, source in found:
        if not source.items:
            raise _nothing_found(path, source)
        for item in source.items:
            prefix = prefixes[item.origin if path in drawn else path]
            items.append(replace(item, name=str(prefix / item.name), site=str(prefix / item.site)))
        for reason, files in source.left_out.items():
            left_out[reason] += files
    for reason, files in left_out.items():
        log_left_out(reason, files)
    if options.image is not None and not any(item.from_mosaic for item in items):
        raise RaftmapError(f"{paths[0]} holds neither GIS labels nor chips with an index; leave --image out.")
    classes = _join_classes(sources, options, paths[0])
    from_records, unnamed = all(s.from_records for s in sources), all(s.unnamed for s in sources)
    first, *others = (chosen_bands(path, options.bands) for path in paths)
    source_bands = first if all(other == first for other in others) else []
    marks = sum((source.marks for source in sources), Tally(complete=not all(source.marks for source in sources)))
    listed = read_class_list(options.classes, options.encoding).names if options.classes else {0: ""}
    # Numbers that begin at 1 leave 0 to the background.
    has_background = 0 not in listed or BACKGROUND in listed.values()
    if all(source.marks and not source.from_records for source in sources) and not has_background:
        classes = _of_marks(classes, marks)
    unlabelled = next((source.unlabelled for source in sources if source.unlabelled), [])
    return Labels(list(paths), items, classes, dict(left_out), from_records, unnamed, source_bands, marks, unlabelled)


def _of_marks(classes: ClassTable, marks: Tally) -> ClassTable:
    """Marks leave no ground undrawn, so they have a class named background only if they need one."""
    kept = [name for name in classes.names if name != BACKGROUND or marks.background == BACKGROUND]
    table = ClassTable.from_names(kept)
    return table.with_background(table.find(marks.background)) if marks.background else table


def chosen_bands(path: Path, bands: Wanted) -> list[int]:
    """Which bands of the original imagery are read from `path`, where a prepared dataset has made a choice already."""
    earlier = Dataset.load(path).source_bands if is_dataset(path) else []
    if earlier and bands.given:
        return [earlier[band - 1] for band in bands.numbers if 1 <= band <= len(earlier)]
    return earlier or list(bands.numbers)


def log_left_out(reason: str, files: list[str]) -> None:
    """Say what was not used, and name the first few."""
    named = list(dict.fromkeys(files))
    more = ", ..." if len(named) > _FILES_NAMED else ""
    doubt(f"left out {reason}: {len(files)} ({', '.join(named[:_FILES_NAMED])}{more})")


def _is_gis(path: Path, options: ReadOptions) -> bool:
    file = Path(split_options(path)[0])
    if not file.exists():
        raise RaftmapError(f"{path} does not exist; check the path.")
    suffix = file.suffix.lower()
    if (file.is_file() and suffix in VECTOR_SUFFIXES) or suffix == ".gdb":
        if suffix == ".zip" and options.image is None:
            raise RaftmapError(f"{path} is an archive; unpack it, or for a zipped Shapefile pass --image MOSAIC.")
        return True
    if not (file.is_file() and suffix == ".json" and options.image):
        return False
    return read_annotation(file, options.encoding) is None and not is_coco(read_json(file, options.encoding))


def _read_source(path: Path, options: ReadOptions) -> Source:
    file = Path(split_options(path)[0])
    suffix = file.suffix.lower()
    is_json = file.is_file() and suffix == ".json"
    if file.is_file() and not is_json and options.label_field is None and find_images([file]):
        return read_mask_raster(path, options)
    for flag, value in (("--aoi", options.aoi), ("--label-field", options.label_field)):
        if value is not None:
            raise RaftmapError(f"{path} is not a GIS file, and {flag} applies only to those; leave the flag out.")
    if is_dataset(path) or find_shards(path):
        return read_shards(path, options)
    if suffix in (".yaml", ".yml") and file.is_file():
        return read_yolo(file.parent, options, file)
    readers: list[Callable[[Path, ReadOptions], Source]]
    if path.is_dir():
        readers = [read_masks] if find_mask_folders(path) else [read_labelme, read_coco, read_yolo, read_masks]
    else:
        readers = [read_labelme, read_coco] if is_json else []
    nothing = Source()
    for reader in readers:
        if (source := reader(path, options)).items or UNCHECKED in source.left_out:
            return source
        nothing = nothing if nothing.left_out else source
    return nothing


def _prefixes(paths: Sequence[Path]) -> list[PurePosixPath]:
    """With several paths, the shortest ends of them that tell them apart."""
    if len(paths) == 1:
        return [PurePosixPath()]
    resolved = [path.resolve() for path in paths]
    counts = Counter(resolved)
    for path, full in zip(paths, resolved, strict=True):
        if counts[full] > 1 or any(parent in counts for parent in full.parents):
            raise RaftmapError(f"{path} is given twice, or lies in another folder that is given; name it only once.")
    # Files of one folder are one site, as they are when the folder is given.
    places = [full.parent if full.suffix.lower() == ".json" else full for full in resolved]
    depth = 1
    while len({place.parts[-depth:] for place in places}) < len(set(places)):
        depth += 1
    return [PurePosixPath(*(part.strip("/\\:") for part in place.parts[-depth:])) for place in places]


def _nothing_found(path: Path, source: Source) -> RaftmapError:
    if count := len(source.left_out.get(UNCHECKED, ())):
        return RaftmapError(
            f"{path} holds only {UNCHECKED} ({count}); correct each in Labelme, or tick its '{CHECKED_FLAG}' flag, "
            "and save it."
        )
    passed_over = "".join(f" ({reason}: {len(files)})" for reason, files in source.left_out.items())
    return RaftmapError(
        f"{path} holds no labels{passed_over}; give Labelme or COCO JSON files, a folder with images/ and masks/, "
        "a YOLO, Roboflow, ArcGIS or VOC folder, TFRecords, or a GIS file or mask raster with --image."
    )


def _join_classes(sources: Sequence[Source], options: ReadOptions, origin: Path) -> ClassTable:
    drawn = [label for source in sources if source.classes is None for item in source.items for label in item.labels]
    if options.classes:
        names = list(read_class_list(options.classes, options.encoding).table.names)
    else:
        # The commonest spelling names a class, and the order does not depend on which file comes first.
        spellings = distinct_names(
            name for name, _ in sorted(Counter(drawn).items(), key=lambda pair: (-pair[1], pair[0]))
        )
        listed = [name for source in sources if source.classes for name in source.classes.names]
        names = distinct_names(listed + sorted(spellings, key=class_key))
    # Tables that give masks their ids may have a background of another name, which is then what is undrawn too.
    tables = [source.classes for source in sources if source.classes]
    known = {class_key(name) for table in tables if (name := table.background_name)}
    if drawn and len(known) == 1 and not options.classes and known != {BACKGROUND}:
        names = [name for name in names if name != BACKGROUND]
    elif drawn:
        names = distinct_names([BACKGROUND, *names])
    if len(names) > MAX_CLASSES:
        raise RaftmapError(f"{origin} has {len(names)} classes, more than the limit of {MAX_CLASSES}; merge some.")
    classes = ClassTable.from_names(names)
    return (
        classes.with_background(classes.find(known.pop()))
        if len(known) == 1 and classes.background is None
        else classes
    )
