"""`raftmap evaluate`."""

from raftmap.cli import options
from raftmap.cli.printing import print_json, print_scores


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
    json: options.Json = False,
) -> None:
    """Score a model on labelled images."""
    from raftmap.inference.evaluation import evaluate

    scores = evaluate(
        model, data, engine=engine, precision=precision, bands=options.parse_bands(bands), encoding=encoding,
        image=image, label_field=label_field, aoi=aoi,
    )  # fmt: skip
    if json:
        print_json(scores.to_json())
    else:
        print_scores(scores)
