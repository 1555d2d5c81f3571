"""`raftmap prepare`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from raftmap.cli.options import (
    Bands,
    Classes,
    Encoding,
    Image,
    Json,
    LabelField,
    LabelledArea,
    Overwrite,
    Partial,
    Seed,
    Validation,
    parse_bands,
)
from raftmap.cli.printing import print_json, print_table


def command(
    labels: Annotated[
        list[Path],
        Argument(
            metavar="LABELS...",
            help="Labelme, COCO, YOLO or ArcGIS exports, images with masks, TFRecords, GIS files or a mask raster.",
        ),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="DATASET", help="The dataset folder to write.")],
    image: Image = None,
    label_field: LabelField = None,
    aoi: LabelledArea = None,
    classes: Classes = None,
    background: Annotated[str | None, Option(metavar="NAME|none", help="The class that holds no objects.")] = None,
    bands: Bands = None,
    encoding: Encoding = None,
    partial: Partial = False,
    validation: Validation = None,
    val_share: Annotated[
        float | None,
        Option(metavar="FRACTION", help="The share of images to hold out. Default: the source's split, else 0.15."),
    ] = None,
    seed: Seed = 0,
    voc: Annotated[bool, Option("--voc", help="Also write a PASCAL VOC tree.")] = False,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Turn labels into a dataset for training."""
    from raftmap.data.prepare.prepare import prepare_dataset

    result = prepare_dataset(
        labels, output, image=image, label_field=label_field, aoi=aoi, classes=classes, bands=parse_bands(bands),
        encoding=encoding, validation=validation or (), val_share=val_share, seed=seed, voc=voc,
        background=background, partial=partial, overwrite=overwrite,
    )  # fmt: skip
    summary = result.to_json()
    if json:
        print_json(summary)
        return
    print_table(
        ["class", "share", "training pixels", "validation pixels"],
        (
            [name, f"{entry['share']:.2%}", f"{entry['train_pixels']:,}", f"{entry['val_pixels']:,}"]
            for name, entry in summary["classes"].items()
        ),
    )
    counts = result.dataset.counts
    split_by = f", split by {result.split_by}" if counts["val"] else ""
    print(f"{counts['train']} training and {counts['val']} validation images{split_by}")
    if result.split_by == "site folders":
        print("Held out:", ", ".join(result.sites["val"]))
    print(f"Wrote {output}; check the labels in {result.contact_sheet}")
