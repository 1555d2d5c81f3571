"""`prepare`: labels as a dataset on disk, as a temporary one for training, or as images to score on."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from raftmap.bands.meaning import BandChoice
from raftmap.classes import BACKGROUND, ClassTable
from raftmap.data.labels.items import Item, ReadOptions
from raftmap.data.labels.sources import Labels, read_labels
from raftmap.data.prepare.build import build_dataset
from raftmap.data.prepare.split import Holdout
from raftmap.data.prepare.summary import PreparedDataset, draw_contact_sheet
from raftmap.data.prepare.voc import VOC_MARKER, write_voc
from raftmap.data.records.dataset import MANIFEST, Dataset, Sample, is_dataset
from raftmap.data.records.tally import MARKS_ONLY
from raftmap.doubts import doubt, with_doubts
from raftmap.files.outputs import FolderOutput
from raftmap.files.paths import PathLike, as_paths
from raftmap.files.scratch import scratch_folder
from raftmap.geo.imagery.pictures import STRIP_CACHE_MB
from raftmap.geo.rasters import gdal_settings
from raftmap.geo.sources import files_behind
from raftmap.progress import log, tracked

CONTACT_SHEET = "contact_sheet.png"


@with_doubts("warnings")
def prepare_dataset(
    labels: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    image: PathLike | None = None,
    label_field: str | None = None,
    aoi: PathLike | None = None,
    classes: PathLike | None = None,
    background: str | None = None,
    bands: BandChoice = None,
    encoding: str | None = None,
    partial: bool = False,
    validation: Sequence[PathLike] = (),
    val_share: float | None = None,
    seed: int = 0,
    voc: bool = False,
    overwrite: bool = False,
) -> PreparedDataset:
    """Turn labelled images into TFRecord shards with a validation split, a manifest and a contact sheet.

    Args:
        labels: Labelme, COCO, YOLO or ArcGIS exports, images with masks, VOC trees, folders of TFRecords, GIS files
            or a mask raster. Subfolders are sites, and a site is never split.
        output: The dataset folder to write.
        image: The mosaic under GIS labels or a mask raster, or the new place of a sliced mosaic that has moved.
        label_field: The field of GIS labels that holds the class.
        aoi: Polygons of the area that GIS labels cover completely. Elsewhere, features say only what they cover.
        classes: A class list, which fixes the classes and their order. Any other label is an error.
        background: The class that holds no objects, or `none`. By default its name or its share of the pixels tells.
        bands: The bands to keep, in order, by name or counted from 1.
        encoding: The encoding of all text files, if not Unicode, such as `gbk`.
        partial: Whether Labelme shapes say only what they cover, as GIS features outside `aoi` do.
        validation: The site folders to hold out.
        val_share: The share of images to hold out. By default it is the source's own split, or else 0.15.
        seed: Seed of the split and of the order of the records.
        voc: Also write a PASCAL VOC tree in `output`.
        overwrite: Replace an earlier dataset.
    """
    paths, holdout = as_paths(labels), Holdout(tuple(validation), val_share, seed)
    inputs = files_behind(*paths, image, aoi, classes)
    with FolderOutput(output, MANIFEST, overwrite=overwrite, inputs=inputs) as folder:
        found = read_labels(paths, ReadOptions.of(image, label_field, aoi, classes, bands, encoding, partial))
        prepared = build_dataset(found, folder.draft, holdout, background)
        draw_contact_sheet(prepared.dataset, prepared.examples, folder.draft / CONTACT_SHEET)
        if voc:
            write_voc(prepared.dataset, folder.draft)
    return replace(
        prepared, dataset=replace(prepared.dataset, path=folder.path), contact_sheet=folder.path / CONTACT_SHEET
    )


def convert_to_voc(
    labels: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    classes: PathLike | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
) -> dict[str, int]:
    """Write only the VOC tree of `prepare_dataset`, and return the number of images in each split."""
    paths = as_paths(labels)
    with FolderOutput(output, VOC_MARKER, overwrite=overwrite, inputs=[*paths, classes]) as folder:
        found = read_labels(paths, ReadOptions.of(None, None, None, classes, None, encoding))
        (records := folder.scratch / ".records").mkdir()
        write_voc(dataset := build_dataset(found, records, Holdout()).dataset, folder.draft)
    return dataset.labelled_counts


@contextmanager
def open_dataset(
    data: PathLike | Sequence[PathLike],
    *,
    bands: BandChoice = None,
    encoding: str | None = None,
    image: PathLike | None = None,
    label_field: str | None = None,
    aoi: PathLike | None = None,
    classes: PathLike | None = None,
    partial: bool = False,
    validation: Sequence[PathLike] = (),
    val_share: float | None = None,
    seed: int = 0,
) -> Iterator[Dataset]:
    """Open a prepared dataset, or prepare anything that `prepare_dataset` reads in a temporary folder.

    The arguments are those of `prepare_dataset`, and give the same split.
    """
    paths = as_paths(data)
    options = ReadOptions.of(image, label_field, aoi, classes, bands, encoding, partial)
    as_it_is = len(paths) == 1 and is_dataset(paths[0]) and not (classes or validation or val_share is not None)
    if as_it_is and (dataset := Dataset.load(paths[0])).is_as(options.bands):
        for text in dataset.doubts:
            doubt(text)
        yield dataset
        return
    holdout = Holdout(tuple(validation), val_share, seed)
    with temporary_dataset(read_labels(paths, options), holdout) as dataset:
        yield dataset


@contextmanager
def temporary_dataset(labels: Labels, holdout: Holdout) -> Iterator[Dataset]:
    """A dataset that lasts as long as the context."""
    with scratch_folder(Path(tempfile.gettempdir()), mode=0o700) as folder:
        yield build_dataset(labels, folder, holdout).dataset


def read_samples(
    data: PathLike | Sequence[PathLike],
    classes: ClassTable,
    *,
    bands: BandChoice = None,
    encoding: str | None = None,
    image: PathLike | None = None,
    label_field: str | None = None,
    aoi: PathLike | None = None,
    class_list: PathLike | None = None,
) -> Iterator[Sample]:
    """Every labelled image of `data`, with masks in the ids of `classes`, which are matched by name.

    Of a prepared dataset or other TFRecords, it is the validation split, or the training split if there is none.

    Raises:
        RaftmapError: A label is not in `classes`.
    """
    items = []
    for path in as_paths(data):
        options = replace(ReadOptions.of(image, label_field, aoi, class_list, bands, encoding), scoring=True)
        if (labels := read_labels([path], options)).marks:
            doubt(f"{path}: {MARKS_ONLY} If GIS labels are complete, give their area with --aoi.")
        items += _name_target(_held_out(labels), classes)
    for item in tracked(items, "Reading images", len(items)):
        with gdal_settings(STRIP_CACHE_MB):
            picture, mask = item.read(classes)
        yield Sample(
            item.name, item.site, picture.pixels, mask, picture.valid, picture.pixel_size_m, picture.pixel_aspect
        )


def _name_target(labels: Labels, classes: ClassTable) -> list[Item]:
    """An unnamed target can only be the target of a model that has just one."""
    if not labels.unnamed or len(classes) != 2 or len(classes.targets) != 1 or classes.names == labels.classes.names:
        return labels.items
    target = classes.names[classes.targets[0]]
    log.info("%s does not name its class; taking it to be %s", labels.paths[0], target)
    return [replace(item, labels=(BACKGROUND, target)) for item in labels.items]


def _held_out(labels: Labels) -> Labels:
    path = labels.paths[0]
    if not labels.from_records:
        return labels
    if held_out := [item for item in labels.items if item.split == "val"]:
        log.info("Using the %d validation images of %s", len(held_out), path)
        return replace(labels, items=held_out)
    doubt(
        f"{path} has no validation split, so its {len(labels.items)} training images are scored, "
        "which flatters a model that learnt them"
    )
    return labels
