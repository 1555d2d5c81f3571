"""`raftmap train`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from raftmap import settings
from raftmap.cli import options
from raftmap.cli.printing import print_json, print_scores, print_table

if TYPE_CHECKING:
    from raftmap.training.result import Trained

app = Typer(no_args_is_help=True, rich_markup_mode=None, help="Train a model on labelled images.")

Output = Annotated[Path, Option("--output", "-o", metavar="MODEL", help="The model folder to write.")]


def prefer_onednn() -> None:
    """Turn oneDNN on where TensorFlow leaves it off: without AVX-512 it still trains up to twice as fast.

    Only commands do this. There it also slows single images a hundredfold, which would hurt a caller's own code.
    """
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")


@app.command()
def deeplab(
    data: options.Data,
    output: Output,
    recipe: Annotated[str, Option(metavar="NAME", help="default, detail, or a TOML file.")] = "default",
    backbone: Annotated[str | None, Option(metavar="NAME", help="The encoder: mobilenet_v2.")] = None,
    weights: Annotated[str | None, Option(metavar="imagenet|none|PATH", help="The encoder's first weights.")] = None,
    minutes: Annotated[float | None, Option(help="The fitting budget. Default: the recipe's.")] = None,
    steps: Annotated[int | None, Option(min=1, help="The budget in steps instead.")] = None,
    seed: Annotated[int | None, Option(help="The seed of the first weights and the crops.")] = None,
    image: options.Image = None,
    label_field: options.LabelField = None,
    aoi: options.LabelledArea = None,
    classes: options.Classes = None,
    bands: options.Bands = None,
    encoding: options.Encoding = None,
    validation: options.Validation = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Train DeepLab v3+. An interrupted run continues when the command is repeated."""
    from raftmap.training.deeplab import train_deeplab

    prefer_onednn()
    result = train_deeplab(
        data, output, recipe=recipe, backbone=backbone, weights=weights, minutes=minutes, steps=steps, seed=seed,
        overwrite=overwrite, image=image, label_field=label_field, aoi=aoi, classes=classes,
        bands=options.parse_bands(bands), encoding=encoding, validation=validation or (),
    )  # fmt: skip
    _report(result, json)


@app.command()
def mlc(
    data: options.Data,
    output: Output,
    priors: Annotated[settings.Priors, Option(help="Equal, as in ENVI, or the labels' class shares.")] = "equal",
    image: options.Image = None,
    label_field: options.LabelField = None,
    aoi: options.LabelledArea = None,
    classes: options.Classes = None,
    bands: options.Bands = None,
    encoding: options.Encoding = None,
    validation: options.Validation = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Fit the Gaussian maximum-likelihood baseline."""
    from raftmap.training.mlc import train_mlc

    result = train_mlc(
        data, output, priors=priors, overwrite=overwrite, image=image, label_field=label_field, aoi=aoi,
        classes=classes, bands=options.parse_bands(bands), encoding=encoding, validation=validation or (),
    )  # fmt: skip
    if not json:
        print_table(
            ["classes", "advice", "Jeffries-Matusita", "transformed divergence"],
            (
                [
                    " / ".join(p["classes"]),
                    p["advice"],
                    f"{p['jeffries_matusita']:.3f}",
                    f"{p['transformed_divergence']:.3f}",
                ]
                for p in result.details["separability"]
            ),
            text_columns=2,
        )
        print()
    _report(result, json)


def _report(result: "Trained", json: bool) -> None:
    if json:
        print_json(result.to_json())
        return
    print("Scores on the", "validation images:" if result.scored_on == "val" else "training images:")
    print_scores(result.scores)
    print(f"Wrote {result.model}")
