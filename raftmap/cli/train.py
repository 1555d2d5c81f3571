"""`raftmap train`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from raftmap import settings
from raftmap.cli import options
from raftmap.cli.printing import print_image_scores, print_json, print_scores, print_table
from raftmap.networks.design import BACKBONES, SEGMENTING

if TYPE_CHECKING:
    from raftmap.training.result import Trained

app = Typer(no_args_is_help=True, rich_markup_mode=None, help="Train a model on labelled images.")

Output = Annotated[Path, Option("--output", "-o", metavar="MODEL", help="The model folder to write.")]
Weights = Annotated[str | None, Option(metavar="imagenet|none|PATH", help="The backbone's first weights.")]
Minutes = Annotated[float | None, Option(help="The fitting budget. Default: the recipe's.")]
Steps = Annotated[int | None, Option(min=1, help="The budget in steps instead.")]
Seed = Annotated[int | None, Option(help="The seed of every random choice.")]


def prefer_onednn(batch_size: int) -> None:
    """Turn oneDNN on where TensorFlow leaves it off: without AVX-512 it still trains up to twice as fast.

    There it also convolves a batch of one a hundred times slower. So only commands do this, as it would hurt a caller's
    own code.
    """
    if batch_size > 1:
        os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")


@app.command()
def deeplab(
    output: Output,
    data: Annotated[
        list[Path] | None,
        Argument(metavar="DATA...", help="Marks with --image, a prepared dataset, or anything that `prepare` reads."),
    ] = None,
    recipe: Annotated[
        str, Option(metavar="NAME", help="default, accurate, detail, paper, or a TOML file.")
    ] = "default",
    backbone: Annotated[str | None, Option(metavar="NAME", help=f"{', '.join(SEGMENTING)}.")] = None,
    weights: Weights = None,
    minutes: Minutes = None,
    steps: Steps = None,
    seed: Seed = None,
    from_model: Annotated[
        Path | None, Option("--from", metavar="MODEL", help="A model to adapt to a new bay or year.")
    ] = None,
    image: options.Image = None,
    label_field: options.LabelField = None,
    aoi: options.LabelledArea = None,
    classes: options.Classes = None,
    bands: options.Bands = None,
    encoding: options.Encoding = None,
    partial: options.Partial = False,
    validation: options.Validation = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Train DeepLab v3+. An interrupted run continues when the command is repeated."""
    from raftmap.training.deeplab.train import train_deeplab
    from raftmap.training.recipe import load_recipe

    prefer_onednn(load_recipe(recipe).fitting.batch_size)
    result = train_deeplab(
        data, output, recipe=recipe, backbone=backbone, weights=weights, minutes=minutes, steps=steps, seed=seed,
        from_model=from_model, overwrite=overwrite, image=image, label_field=label_field, aoi=aoi, classes=classes,
        bands=options.parse_bands(bands), encoding=encoding, validation=validation or (), partial=partial,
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
    partial: options.Partial = False,
    validation: options.Validation = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Fit the Gaussian maximum-likelihood baseline."""
    from raftmap.training.mlc import train_mlc

    result = train_mlc(
        data, output, priors=priors, overwrite=overwrite, image=image, label_field=label_field, aoi=aoi,
        classes=classes, bands=options.parse_bands(bands), encoding=encoding, validation=validation or (),
        partial=partial,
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


@app.command()
def classifier(
    data: Annotated[list[Path], Argument(metavar="DATA...", help="A folder for each class, Labelme flags, or a CSV.")],
    output: Output,
    recipe: Annotated[
        str,
        Option(metavar="NAME", help="default, xception, camera-trap, coral, crop-disease[-svm|-cnn], or a TOML file."),
    ] = "default",
    backbone: Annotated[str | None, Option(metavar="NAME", help=f"{', '.join(BACKBONES)}.")] = None,
    weights: Weights = None,
    mode: Annotated[settings.Mode | None, Option(help="Fit only a head, or then the backbone too.")] = None,
    balance: Annotated[settings.Balance | None, Option(help="What to do about classes of unequal size.")] = None,
    sampler: Annotated[settings.Sampler | None, Option(help="The first phase of two-phase.")] = None,
    minutes: Minutes = None,
    steps: Steps = None,
    folds: Annotated[int | None, Option(metavar="K", help="Score by cross-validation.")] = None,
    seed: Seed = None,
    test: Annotated[Path | None, Option(metavar="DATA", help="Images to score on, in place of a fifth.")] = None,
    groups: Annotated[Path | None, Option(metavar="CSV", help="Images that must stay on one side of a split.")] = None,
    bands: options.Bands = None,
    encoding: options.Encoding = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Train a classifier of whole images."""
    from raftmap.training.classifier.recipe import load_classifier_recipe
    from raftmap.training.classifier.train import train_classifier

    prefer_onednn(load_classifier_recipe(recipe).fitting.batch_size)
    result = train_classifier(
        data, output, recipe=recipe, backbone=backbone, weights=weights, mode=mode, balance=balance, sampler=sampler,
        minutes=minutes, steps=steps, folds=folds, seed=seed, test=test, groups=groups,
        bands=options.parse_bands(bands), encoding=encoding, overwrite=overwrite,
    )  # fmt: skip
    if not json and (first := result.details.get("first_phase")):
        print(f"After the first phase: accuracy {first['accuracy']:.4f}, macro F1 {first['macro_f1']:.3f}")
    _report(result, json, whole_images=True)


def _report(result: Trained, json: bool, whole_images: bool = False) -> None:
    if json:
        print_json(result.to_json())
        return
    images = {"val": "validation images", "train": "training images", "test": "test images", "folds": "held-out folds"}
    images |= {"val_marks": "pixels of the held-out marks", "train_marks": "pixels of the marks that it learnt"}
    print(f"Scores on the {images.get(result.scored_on, 'map that the first model made')}:")
    if whole_images:
        print_image_scores(result.scores, result.details)
    else:
        print_scores(result.scores)
    print(f"Wrote {result.model}")
    if result.scored_on.endswith("marks"):
        print("Next: `raftmap suggest` shows where more marks would help, and `raftmap sample` measures the map.")
