"""One picture of labels over their images, to catch by eye what no check can."""

import contextlib
import math
from itertools import islice
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from raftmap.classes import IGNORE
from raftmap.data.examples import decode_example, example_name
from raftmap.data.manifest import Dataset
from raftmap.geo.pixels import Stretch, overlay

_CELL_PX, _GAP_PX, _LINE_PX, _COLUMNS = 300, 8, 22, 6
_STRETCH_IMAGES = 32
# Pillow's own font has only Latin letters. These come with Windows, macOS and Linux desktops, Chinese first.
_FONTS = ("msyh.ttc", "Hiragino Sans GB.ttc", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "DejaVuSans.ttf")


def fit_stretch(dataset: Dataset) -> Stretch:
    """One stretch for a whole dataset."""
    if dataset.dtype == "uint8":
        return Stretch.fit(np.zeros((1, dataset.bands), np.uint8))
    valid = (sample.image[sample.mask != IGNORE] for sample in islice(dataset.samples("train"), _STRETCH_IMAGES))
    return Stretch.fit(np.concatenate([pixels[:: len(pixels) // 10_000 + 1].copy() for pixels in valid]))


def draw_contact_sheet(dataset: Dataset, examples: dict[str, list[int]], path: Path) -> None:
    """Draw the images at the given positions of each split, under a legend."""
    count, step_x, step_y = sum(map(len, examples.values())), _CELL_PX + _GAP_PX, _CELL_PX + _LINE_PX + _GAP_PX
    columns = min(max(count, 2), _COLUMNS)
    legend = [*zip(dataset.classes.names, dataset.classes.colours, strict=True), ("ignored", (128, 128, 128))][1:]
    top = 2 * _GAP_PX + math.ceil(len(legend) / columns) * _LINE_PX
    sheet = Image.new("RGB", (_GAP_PX + columns * step_x, top + math.ceil(count / columns) * step_y), "white")
    pen, font, stretch = ImageDraw.Draw(sheet), _load_font(), fit_stretch(dataset)

    def write(x: int, y: int, lead: str, text: str, width: int) -> None:
        text = " ".join(text.split())[-100:]
        while len(text) > 2 and pen.textlength(lead + text, font) > width:
            text = "…" + text[2:]
        pen.text((x, y), lead + text, "black", font)

    for index, (name, colour) in enumerate(legend):
        x, y = _GAP_PX + index % columns * step_x, _GAP_PX + index // columns * _LINE_PX
        pen.rectangle((x, y + 1, x + 16, y + 17), colour)
        write(x + _LINE_PX, y, "", name, _CELL_PX - _LINE_PX)
    shown = (
        (split, features)
        for split, positions in examples.items()
        for position, features in enumerate(islice(dataset.records(split), max(positions, default=-1) + 1))
        if position in positions
    )
    for index, (split, features) in enumerate(shown):
        picture, mask = decode_example(features, str(dataset.path))
        x, y = _GAP_PX + index % columns * step_x, top + index // columns * step_y
        size = tuple(max(round(side * _CELL_PX / max(mask.shape)), 1) for side in mask.shape[::-1])
        rgb = Image.fromarray(stretch.apply(picture.pixels)).resize((size[0], size[1]), reducing_gap=2)
        labels = Image.fromarray(mask).resize(rgb.size, Image.Resampling.NEAREST)
        sheet.paste(Image.fromarray(overlay(np.asarray(rgb), np.asarray(labels), dataset.classes)), (x, y + _LINE_PX))
        write(x, y + 2, f"{split}: ", example_name(features)[0], _CELL_PX)
    sheet.save(path, compress_level=1)


def _load_font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in _FONTS:
        with contextlib.suppress(OSError):
            return ImageFont.truetype(name, 14)
    return ImageFont.load_default(14)
