"""`raftmap prepare`: labels of any kind to a dataset."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from raftmap.data.labels.items import ReadOptions
from raftmap.data.labels.sources import as_paths, read_labels
from raftmap.data.prepare.build import build_dataset
from raftmap.data.prepare.contact_sheet import draw_contact_sheet
from raftmap.data.prepare.split import Holdout
from raftmap.data.prepare.summary import PreparedDataset
from raftmap.data.prepare.voc import VOC_MARKER, write_voc
from raftmap.data.records.dataset import MANIFEST
from raftmap.files.outputs import PathLike, check_output, staged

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
