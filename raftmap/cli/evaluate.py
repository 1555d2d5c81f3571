"""`raftmap evaluate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from raftmap.cli import options
from raftmap.cli.printing import area_bias, print_image_scores, print_json, print_scores, print_table

if TYPE_CHECKING:
    from raftmap.inference.evaluate import Evaluation


def command(
    model: options.Model,
    data: options.Data,
    engine: options.Engine = "auto",
    precision: options.Precision = "auto",
    image: options.Image = None,
    label_field: options.LabelField = None,
    aoi: options.LabelledArea = None,
    bands: options.Bands = None,
    encoding: options.Encoding = None,
    classes: Annotated[
        Path | None, Option(metavar="FILE", help="The class list of the labels, or of MODEL if it is a frozen .pb.")
    ] = None,
    groups: Annotated[
        Path | None, Option(metavar="CSV", help="Images that a classifier's intervals must count together.")
    ] = None,
    sheet: Annotated[Path | None, Option(metavar="FILE", help="A .png to draw the worst images on.")] = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Score a model on labelled images."""
    from raftmap.inference.evaluate import evaluate

    scores = evaluate(
        model, data, engine=engine, precision=precision, bands=options.parse_bands(bands), encoding=encoding,
        image=image, label_field=label_field, aoi=aoi, classes=classes, groups=groups, sheet=sheet,
        overwrite=overwrite,
    )  # fmt: skip
    if json:
        print_json(scores.to_json())
        return
    if scores.sites:
        _print_diagnosis(scores)
    else:
        print_image_scores(scores, scores.intervals)
    if sheet:
        print(f"Wrote {sheet}")


def _print_diagnosis(scores: Evaluation) -> None:
    print_scores(scores)
    print()
    counts = (
        [n, f"{o.labelled:,}", f"{o.mapped:,}", f"{o.precision:.3f}", f"{o.recall:.3f}"]
        for n, o in scores.objects.items()
    )
    print_table(["objects", "labelled", "mapped", "precision", "recall"], counts)
    if len(scores.sites) > 1:
        print()
        header = ["site", *(f"{name} {kind}" for name in scores.objects for kind in ("IoU", "area bias"))]
        rows = (
            [
                site,
                *(
                    cell
                    for s in map(own.classes.__getitem__, scores.objects)
                    for cell in (f"{s.iou:.3f}", area_bias(s))
                ),
            ]
            for site, own in scores.sites.items()
        )
        print_table(header, rows)
