"""`review`: start the page, and keep it running until the user is done."""

import html
import os
import re
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, Self

from raftmap.analysis.accuracy.reference import CANNOT_TELL
from raftmap.errors import RaftmapError
from raftmap.files.paths import PathLike, split_options
from raftmap.files.scratch import scratch_folder
from raftmap.geo.rasters import gdal_settings
from raftmap.results import Result
from raftmap.review.sample import Sample
from raftmap.review.server import serving
from raftmap.review.views import Date


class Review(Result):
    """A running page for labelling points. It ends with `close`, or with the page's Finish button."""

    url: str
    """The page's address, which holds its secret token."""

    def __init__(self, sample: Sample, dates: Sequence[Date], port: int, opened: ExitStack) -> None:
        self._sample, self._finished = sample, threading.Event()
        self.output = sample.layer.path
        """The points, to which each answer has been saved."""
        self.url = opened.enter_context(serving(sample, dates, port, self._finished.set))
        self._thread = threading.Thread(target=self._close_when_finished, args=[opened.pop_all()], daemon=True)
        self._thread.start()

    def _close_when_finished(self, opened: ExitStack) -> None:
        with opened:
            self._finished.wait()

    def wait(self) -> None:
        """Return once the user has pressed Finish."""
        while not self._finished.wait(0.2):  # On Windows, Ctrl-C does not end a wait without a limit.
            pass
        self._thread.join()

    def close(self) -> None:
        """Stop the page. Every answer has been saved already."""
        self._finished.set()
        self._thread.join()

    def to_json(self) -> dict[str, Any]:
        """The address, and how far the work has come. `labelled` includes the points that could not be told."""
        labels = self._sample.labels
        return {
            "url": self.url, "points": len(labels), "labelled": len(labels) - labels.count(""),
            "cannot_tell": labels.count(CANNOT_TELL),
        }  # fmt: skip

    def __repr__(self) -> str:
        running = "" if self._finished.is_set() else " Label them at {url}"
        return (
            "{labelled:,} of {points:,} points have an answer, {cannot_tell:,} of them 'cannot tell'." + running
        ).format(**self.to_json())

    def _repr_html_(self) -> str:
        return html.escape(repr(self)).replace(self.url, f'<a href="{self.url}" target="_blank">{self.url}</a>')

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def review_points(
    points: PathLike,
    image: PathLike,
    later_image: PathLike | None = None,
    *,
    classes: Sequence[str] = (),
    label_field: str | None = None,
    bands: Sequence[int | str] | None = None,
    port: int = 0,
    browser: bool = True,
) -> Review:
    """Start a local page that shows one point at a time on the imagery, and saves each answer to `points` at once.

    It returns straight away, and the page runs until it is closed.

    Args:
        points: A `.gpkg`, `.geojson` or `.shp` from `draw_sample`. Work continues at the first point without a label.
        image: The imagery that was mapped, in any form that `predict` reads, or the earlier of two dates.
        later_image: The later date, for a sample of a change map.
        classes: The answers to offer, if the points have lost the style that lists them.
        label_field: The text field for the answers, if it is not `label`.
        bands: The bands to show as red, green and blue, as names or numbers from 1. The default is true colour.
        port: The port on this machine, or 0 for any free one.
        browser: Whether to open the page in the default browser.
    """
    if not (file := Path(split_options(points)[0]).resolve()).is_file():
        raise RaftmapError(f"{points} does not exist; give the file that `raftmap sample` wrote.")
    with gdal_settings(), ExitStack() as opened:
        try:
            # The lock that outputs take, so that no command replaces the points meanwhile.
            scratch = opened.enter_context(scratch_folder(file.parent, file.name))
        except BlockingIOError as error:
            raise RaftmapError(f"{points} is being labelled or written by another run; finish that first.") from error
        except OSError as error:
            raise RaftmapError(f"{points} is in a folder that cannot be written to; copy it to another.") from error
        sample = Sample(points, label_field, classes, scratch)
        if later_image is None and _is_of_change(sample.classes):
            raise RaftmapError(f"{points} is a sample of change, so give both dates' imagery, the earlier first.")
        paths = [image] if later_image is None else [image, later_image]
        dates = [opened.enter_context(closing(Date(path, bands, sample.layer))) for path in paths]
        review = Review(sample, dates, port, opened)
    # Without a screen, a text browser would take over the terminal.
    if browser and (sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ)):
        threading.Thread(target=webbrowser.open, args=[review.url], daemon=True).start()
    return review


def _is_of_change(classes: Sequence[str]) -> bool:
    """Whether some class is named after others, as `change` names them."""
    parts = (re.fullmatch("(.+) (?:gain|loss|to .+)", name) for name in classes)
    return any(found and found[1] in classes for found in parts)
