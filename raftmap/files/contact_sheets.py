"""Pictures for people: sheets of captioned images, and text in any script."""

import contextlib
import math
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from raftmap.classes import Colour

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_CELL_PX, _GAP_PX, _LINE_PX = 300, 8, 22
# Pillow's and Matplotlib's own fonts lack Chinese. These come with Windows, macOS and Linux desktops.
_FONT_FILES = ("msyh.ttc", "Hiragino Sans GB.ttc", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "DejaVuSans.ttf")
_FONT_NAMES = {"Microsoft YaHei", "Hiragino Sans GB", "Noto Sans CJK JP", "WenQuanYi Micro Hei"}

Cell = tuple[np.ndarray, Sequence[str]]
"""RGB pixels that fit a cell, and the lines of their caption."""


def fit_cell(pixels: np.ndarray, labels: bool = False) -> np.ndarray:
    """uint8 pixels, or class ids, resized so that their longer side is a cell's."""
    height, width = (max(round(side * _CELL_PX / max(pixels.shape[:2])), 1) for side in pixels.shape[:2])
    method = Image.Resampling.NEAREST if labels else Image.Resampling.BICUBIC
    return np.asarray(Image.fromarray(pixels).resize((width, height), method, reducing_gap=2))


def draw_sheet(path: Path, cells: Sequence[Cell], legend: Sequence[tuple[str, Colour]] = (), columns: int = 6) -> None:
    """Draw cells in rows under a legend. A line that is too long loses its start, as a path's end matters most."""
    cell_px = max(max(pixels.shape[:2]) for pixels, _ in cells)
    caption_px, columns = _LINE_PX * max(len(lines) for _, lines in cells), min(max(len(cells), 2), columns)
    step_x, step_y = cell_px + _GAP_PX, cell_px + caption_px + _GAP_PX
    top = 2 * _GAP_PX + math.ceil(len(legend) / columns) * _LINE_PX
    sheet = Image.new("RGB", (_GAP_PX + columns * step_x, top + math.ceil(len(cells) / columns) * step_y), "white")
    pen, font = ImageDraw.Draw(sheet), _load_font()

    def write(x: int, y: int, text: str, width: int) -> None:
        text = " ".join(text.split())[-100:]
        while len(text) > 2 and pen.textlength(text, font) > width:
            text = "…" + text[2:]
        pen.text((x, y), text, "black", font)

    for index, (name, colour) in enumerate(legend):
        x, y = _GAP_PX + index % columns * step_x, _GAP_PX + index // columns * _LINE_PX
        pen.rectangle((x, y + 1, x + 16, y + 17), colour)
        write(x + _LINE_PX, y, name, cell_px - _LINE_PX)
    for index, (pixels, lines) in enumerate(cells):
        x, y = _GAP_PX + index % columns * step_x, top + index // columns * step_y
        sheet.paste(Image.fromarray(pixels), (x, y + caption_px))
        for number, line in enumerate(lines):
            write(x, y + 2 + number * _LINE_PX, line, cell_px)
    sheet.save(path, compress_level=1)


def save_figure(figure: Figure, path: Path) -> None:
    """Write a Matplotlib figure, with all of its text as plain text."""
    from matplotlib.font_manager import get_font_names
    from matplotlib.text import Text

    fonts = ["DejaVu Sans", *sorted(_FONT_NAMES & set(get_font_names()))]
    for text in figure.findobj(Text):
        text.set(parse_math=False, fontfamily=fonts)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(path, dpi=110)


def _load_font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in _FONT_FILES:
        with contextlib.suppress(OSError):
            return ImageFont.truetype(name, 14)
    return ImageFont.load_default(14)
