"""`raftmap review`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from raftmap.cli.options import Json, parse_bands
from raftmap.cli.printing import print_json
from raftmap.errors import RaftmapError
from raftmap.progress import log


def command(
    points: Annotated[Path, Argument(metavar="POINTS", help="The file that `sample` wrote. Answers are saved to it.")],
    image: Annotated[list[Path], Option(metavar="RASTER", help="The imagery that was mapped, or the earlier date.")],
    later_image: Annotated[
        Path | None, Argument(metavar="[LATER_RASTER]", help="The later date, for a sample of a change map.")
    ] = None,
    classes: Annotated[
        list[str] | None,
        Option("--class", metavar="NAME", help="An answer to offer, if the points list none; may be repeated."),
    ] = None,
    label_field: Annotated[str | None, Option(metavar="NAME", help="The field for answers, if not `label`.")] = None,
    bands: Annotated[
        str | None, Option(metavar="4,3,2", help="The bands to show in place of true colour: numbers from 1, or names.")
    ] = None,
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="The port on this machine; 0 is any.")] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the page's address.")] = False,
    as_json: Json = False,
) -> None:
    """Label a sample blind, one point and one key at a time, in a local page."""
    from raftmap.review.review import review_points

    if len(dates := [*image, *filter(None, [later_image])]) > 2:
        raise RaftmapError(
            f"{len(dates)} images were given, for one date or two; name scenes or band files by their folder."
        )
    with review_points(
        points, *dates, classes=classes or (), label_field=label_field, bands=parse_bands(bands), port=port,
        browser=not no_browser,
    ) as review:  # fmt: skip
        say = log.info if as_json else print
        say(f"{review!r}\nEach answer is saved at once. Stop with the page's Finish button, or Ctrl-C.")
        if as_json:
            print_json(review.to_json())
        sys.stdout.flush()
        with suppress(KeyboardInterrupt):
            review.wait()
    say(repr(review))
