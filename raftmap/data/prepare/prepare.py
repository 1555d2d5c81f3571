"""`prepare`: labels as a dataset on disk, as a temporary one for training, or as images to score on."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from raftmap.classes import ClassTable
from raftmap.data.labels.items import Item, ReadOptions
from raftmap.data.labels.sources import Labels, chosen_bands, read_labels
from raftmap.data.prepare.build import build_dataset
from raftmap.data.prepare.split import Holdout
from raftmap.data.prepare.summary import PreparedDataset, draw_contact_sheet
from raftmap.data.prepare.voc import VOC_MARKER, write_voc
from raftmap.data.records.dataset import MANIFEST, Dataset, Sample, is_dataset
from raftmap.files.outputs import check_output, staged
from raftmap.files.paths import PathLike, as_paths
from raftmap.geo.imagery.pictures import STRIP_CACHE_MB
from raftmap.geo.rasters import gdal_settings
from raftmap.progress import log, tracked

CONTACT_SHEET = "contact_sheet.png"


def prepare_dataset(
    labels: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    image: PathLike | None = None,
    label_field: str | None = None,
    aoi: PathLike | None = None,
    classes: PathLike | None = None,
    bands: Sequence[int] | None = None,
    encoding: str | None = None,
    validation: Sequence[PathLike] = (),
    val_share: float | None = None,
    seed: int = 0,
    voc: bool = False,
    overwrite: bool = False,
) -> PreparedDataset:
    """Turn labelled images into TFRecord shards with a validation split, a manifest and a contact sheet.

    Args:
        labels: Labelme files or folders, folders with `images/` and `masks/`, VOC trees, folders of TFRecords, or
            GIS files. Subfolders are sites, and a site is never split.
        output: The dataset folder to write.
        image: The mosaic under GIS labels, or the new place of a mosaic that was sliced and has since moved.
        label_field: The field of GIS labels that holds the class.
        aoi: Polygons of the area that GIS labels cover completely. Pixels outside are ignored.
        classes: A class list, which fixes the classes and their order. Any other label is an error.
        bands: The bands to keep, in order, counted from 1.
        encoding: The encoding of all text files, if not Unicode, such as `gbk`.
        validation: The site folders to hold out.
        val_share: The share of images to hold out. By default it is the source's own split, or else 0.15.
        seed: Seed of the split and of the order of the records.
        voc: Also write a PASCAL VOC tree in `output`.
        overwrite: Replace an earlier dataset.
    """
    paths, holdout = as_paths(labels), Holdout(tuple(validation), val_share, seed)
    output = check_output(output, overwrite=overwrite, inputs=[*paths, image, aoi, classes], marker=MANIFEST)
    found = read_labels(paths, ReadOptions.of(image, label_field, aoi, classes, bands, encoding))
    with staged(output) as folder:
        folder.mkdir()
        prepared = build_dataset(found, folder, holdout)
        draw_contact_sheet(prepared.dataset, prepared.examples, folder / CONTACT_SHEET)
        if voc:
            write_voc(prepared.dataset, folder)
    return replace(prepared, dataset=replace(prepared.dataset, path=output), contact_sheet=output / CONTACT_SHEET)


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
    check_output(output, overwrite=overwrite, inputs=[*paths, classes], marker=VOC_MARKER)
    found = read_labels(paths, ReadOptions.of(None, None, None, classes, None, encoding))
    with staged(output) as folder, tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as records:
        folder.mkdir()
        dataset = build_dataset(found, Path(records), Holdout()).dataset
        write_voc(dataset, folder)
    return dataset.counts


@contextmanager
def open_dataset(
    data: PathLike | Sequence[PathLike],
    *,
    bands: Sequence[int] | None = None,
    encoding: str | None = None,
    image: PathLike | None = None,
    label_field: str | None = None,
    aoi: PathLike | None = None,
    classes: PathLike | None = None,
    validation: Sequence[PathLike] = (),
    val_share: float | None = None,
    seed: int = 0,
) -> Iterator[Dataset]:
    """Open a prepared dataset, or prepare anything that `prepare_dataset` reads in a temporary folder.

    The arguments are those of `prepare_dataset`, and give the same split.
    """
    paths = as_paths(data)
    options = ReadOptions.of(image, label_field, aoi, classes, bands, encoding)
    if len(paths) == 1 and is_dataset(paths[0]) and not (bands or classes or validation or val_share is not None):
        yield Dataset.load(paths[0])
        return
    with tempfile.TemporaryDirectory(prefix="raftmap-") as folder:
        holdout = Holdout(tuple(validation), val_share, seed)
        yield build_dataset(read_labels(paths, options), Path(folder), holdout).dataset


def read_samples(
    data: PathLike | Sequence[PathLike],
    classes: ClassTable,
    *,
    bands: Sequence[int] | None = None,
    encoding: str | None = None,
    image: PathLike | None = None,
    label_field: str | None = None,
    aoi: PathLike | None = None,
    class_list: PathLike | None = None,
    usual_bands: Sequence[int] = (),
) -> Iterator[Sample]:
    """Every labelled image of `data`, with masks in the ids of `classes`, which are matched by name.

    Of a prepared dataset or other TFRecords, it is the validation split, or the training split if there is none.
    `usual_bands` are read where neither `bands` nor a prepared dataset has chosen any.

    Raises:
        RaftmapError: A label is not in `classes`.
    """
    items = []
    for path in as_paths(data):
        wanted = bands or (() if chosen_bands(path) else usual_bands)
        labels = read_labels([path], ReadOptions.of(image, label_field, aoi, class_list, wanted, encoding))
        items += _name_target(_held_out(labels), classes)
    for item in tracked(items, "Reading images", len(items)):
        with gdal_settings(STRIP_CACHE_MB):
            picture, mask = item.read(classes)
        yield Sample(
            item.name, item.site, picture.pixels, mask, picture.valid, picture.pixel_size_m, picture.pixel_aspect
        )


def _name_target(labels: Labels, classes: ClassTable) -> list[Item]:
    """An unnamed target can only be the target of a model that has just one."""
    if not labels.unnamed or len(classes) != 2 or classes.names == labels.classes.names:
        return labels.items
    log.info("%s does not name its class; taking it to be %s", labels.paths[0], classes.names[1])
    return [replace(item, labels=classes.names) for item in labels.items]


def _held_out(labels: Labels) -> Labels:
    path = labels.paths[0]
    if not labels.from_records:
        return labels
    if held_out := [item for item in labels.items if item.split == "val"]:
        log.info("Using the %d validation images of %s", len(held_out), path)
        return replace(labels, items=held_out)
    log.warning("%s has no validation split, so its %d training images are used", path, len(labels.items))
    return labels
