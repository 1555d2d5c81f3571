"""`raftmap demo`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from raftmap import settings
from raftmap.cli import options
from raftmap.cli.printing import print_json, print_table
from raftmap.cli.train import prefer_onednn


def command(
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write.")] = Path(
        "raftmap-demo"
    ),
    weights: Annotated[str, Option(metavar="imagenet|none|PATH", help="The encoder's first weights.")] = "imagenet",
    minutes: Annotated[float, Option(help="The fitting budget.")] = settings.DEMO_MINUTES,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Run a whole study on a synthetic bay, from labels to a report."""
    from raftmap.demo.study import run_demo
    from raftmap.training.recipe import load_recipe

    prefer_onednn(load_recipe().fitting.batch_size)
    result = run_demo(output, minutes=minutes, weights=weights, overwrite=overwrite)
    if json:
        print_json(result.to_json())
        return
    print("Hectares of rafts in the synthetic bay, where no cloud hides them:")
    print_table(
        ["year", "true", "DeepLab v3+", "maximum likelihood"],
        (
            [year, f"{ha['true']:.3f}", *(f"{ha[m]:.3f} ({ha[m] / ha['true'] - 1:+.1%})" for m in ("deeplab", "mlc"))]
            for year, ha in result.hectares.items()
        ),
    )
    print(f"Look at {result.picture}, and open {result.report}")
