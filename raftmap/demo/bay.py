"""A synthetic bay: textured water, glint, land, boats, and rafts that are frames with water inside."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import rasterio
import shapely
from affine import Affine
from PIL import Image, ImageDraw
from shapely import affinity

CRS = "EPSG:32649"
PIXEL_M = 0.5
TRANSFORM = Affine(PIXEL_M, 0, 252_000, 0, -PIXEL_M, 2_404_000)
_FINE = 2
"""Things are drawn this much larger and then shrunk, so that their edges are mixed pixels."""


@dataclass(frozen=True)
class Sky:
    """The light of one date."""

    gains: tuple[float, float, float] = (1, 1, 1)
    haze: float = 0
    """The share of the light that the thickest haze scatters."""
    cloud: tuple[float, float, float] | None = None
    """The column, row and radius of a thick cloud."""

    def veil(self, pixels: np.ndarray, random: np.random.Generator) -> np.ndarray:
        """RGB pixels as they are seen through it."""
        height, width, _ = pixels.shape
        cover = self.haze * (0.6 + 0.2 * _noise(random, height, width, 700)).clip(0, 1)
        if self.cloud:
            (rows, columns), (column, row, radius) = np.ogrid[:height, :width], self.cloud
            lumps = 1 + 0.12 * _noise(random, height, width, radius / 2)
            inside_px = radius * lumps - np.hypot(rows - row, (columns - column) / 1.3, dtype=np.float32)
            cover = np.maximum(cover, (inside_px / 50).clip(0, 1))
        lit = pixels * np.array(self.gains, np.float32)
        return lit + cover[..., None] * (np.array([232, 236, 242], np.float32) - lit)


CLEAR = Sky()


@dataclass(frozen=True)
class Bay:
    """The lie of the land, and every place where a raft may be moored. Coordinates are pixels."""

    width: int
    height: int
    coast: np.ndarray
    """For each row, the column where the land ends."""
    moorings: list[list[shapely.Polygon]]
    """Rafts, farm by farm."""

    @classmethod
    def generate(cls, width: int, height: int, random: np.random.Generator) -> Bay:
        """A shore on the west, and farms of rafts in rows."""
        coast = width * (
            0.14 + 0.05 * _noise(random, height, 1, 300)[:, 0] + 0.006 * _noise(random, height, 1, 30)[:, 0]
        )
        sea = shapely.box(coast.max() + 50, 8, width - 8, height - 8)
        farms: list[list[shapely.Polygon]] = []
        taken = shapely.Polygon()
        for _ in range(width * height // 25_000):
            across, along, gap = random.uniform(14, 32), random.uniform(28, 70), random.uniform(10, 26)
            x, y, angle = random.uniform(0, width), random.uniform(0, height), random.uniform(0, 180)
            rows, columns = random.integers(1, 4), random.integers(2, 7)
            corners = [(x + c * (across + gap), y + r * (along + gap)) for r in range(rows) for c in range(columns)]
            rafts = [affinity.rotate(shapely.box(a, b, a + across, b + along), angle, (x, y)) for a, b in corners]
            rafts = [affinity.rotate(raft, random.normal(0, 3)) for raft in rafts]
            hull = shapely.MultiPolygon(rafts).convex_hull
            if sea.contains(hull) and not taken.intersects(hull.buffer(35)):
                farms.append(rafts)
                taken = taken.union(hull)
        return cls(width, height, coast, farms)

    def rafts(self, farms: slice, random: np.random.Generator) -> list[shapely.Polygon]:
        """The rafts of some farms on one day: each has swung a little on its mooring."""
        return [affinity.translate(r, *random.uniform(-1.5, 1.5, 2)) for farm in self.moorings[farms] for r in farm]

    def photograph(
        self, rafts: list[shapely.Polygon], path: Path, random: np.random.Generator, sky: Sky = CLEAR
    ) -> None:
        """Write an RGB GeoTIFF of the bay with these rafts in it."""
        ground = Image.fromarray(self._ground(random)).resize((self.width * _FINE, self.height * _FINE))
        pen = ImageDraw.Draw(ground, "RGBA")
        for _ in range(self.height // 6):
            row, (across, along) = int(random.integers(self.height)), random.uniform(8, 24, 2)
            roof = _rectangle(random.uniform(0, self.coast[row] - 14), row, across, along, random)
            pen.polygon(_points(roof), fill=(*(random.integers(110, 200) + random.integers(0, 50, 3)).tolist(), 255))
        clear = shapely.union_all(rafts).buffer(12)
        for _ in range(self.width * self.height // 40_000):
            x, y = random.uniform(self.coast.max(), self.width), random.uniform(0, self.height)
            if not clear.intersects(hull := _rectangle(x, y, random.uniform(5, 10), random.uniform(16, 40), random)):
                _draw_boat(pen, hull, random)
        for raft in rafts:
            _draw_raft(pen, raft, random)
        pixels = sky.veil(np.asarray(ground.reduce(_FINE), np.float32), random)
        pixels += 2 * random.standard_normal((self.height, self.width, 3), np.float32)
        with rasterio.open(
            path, "w", driver="GTiff", width=self.width, height=self.height, count=3, dtype="uint8", crs=CRS,
            transform=TRANSFORM, tiled=True, compress="deflate", zlevel=1,
        ) as raster:  # fmt: skip
            raster.write(pixels.clip(0, 255).astype(np.uint8).transpose(2, 0, 1))
            raster.update_tags(TIFFTAG_IMAGEDESCRIPTION="Synthetic imagery")

    def _ground(self, random: np.random.Generator) -> np.ndarray:
        def noise(cell_px: float) -> np.ndarray:
            return _noise(random, self.height, self.width, cell_px)[..., None]

        offshore_px = (np.arange(self.width) - self.coast[:, None])[..., None].astype(np.float32)
        silt = (np.exp(-np.abs(offshore_px) / 160) + 0.16 * noise(260)).clip(0, 1)
        water = random.uniform([28, 64, 78], [40, 76, 90]).astype("f4") + silt * np.array([50, 38, 8], "f4")
        water += 2.5 * noise(4) + 1.5 * noise(24)
        water += 70 * (noise(2.5) - 1.3).clip(0) * (noise(330) - 0.5).clip(0, 1)
        land = np.array([74, 98, 58], "f4") + noise(50) * np.array([22, 10, 9], "f4") + 9 * noise(5)
        land += np.exp(-np.abs(offshore_px) / 9) * np.array([100, 70, 75], "f4")
        return np.where(offshore_px < 0, land, water).clip(0, 255).astype(np.uint8)


def _noise(random: np.random.Generator, height: int, width: int, cell_px: float) -> np.ndarray:
    """Smooth noise of about unit spread, with features of about `cell_px`."""
    coarse = random.standard_normal((math.ceil(height / cell_px) + 1, math.ceil(width / cell_px) + 1), np.float32)
    return np.asarray(Image.fromarray(coarse).resize((width, height), Image.Resampling.BICUBIC))


def _rectangle(x: float, y: float, across: float, along: float, random: np.random.Generator) -> shapely.Polygon:
    return affinity.rotate(
        shapely.box(x - across / 2, y - along / 2, x + across / 2, y + along / 2), random.uniform(0, 360)
    )


def _points(shape: shapely.Geometry | np.ndarray) -> list[float]:
    corners = shape if isinstance(shape, np.ndarray) else shapely.get_coordinates(shape)
    return (corners * _FINE).ravel().tolist()


def _draw_boat(pen: ImageDraw.ImageDraw, hull: shapely.Polygon, random: np.random.Generator) -> None:
    a, b, c, d = shapely.get_coordinates(hull)[:4]
    stern, ahead = (a + d) / 2, b - a
    wake = np.array([stern, a + (a - d) - ahead * 1.5, d + (d - a) - ahead * 1.5])
    pen.polygon(_points(wake), fill=(230, 240, 240, int(random.integers(0, 60))))
    outline = np.array([a, a + ahead * 0.7, (b + c) / 2, d + ahead * 0.7, d])
    pen.polygon(_points(outline), fill=(*random.integers(150, 245, 3).tolist(), 255))


def _draw_raft(pen: ImageDraw.ImageDraw, raft: shapely.Polygon, random: np.random.Generator) -> None:
    bamboo = (np.array([178, 168, 140]) * random.uniform(0.7, 1.1)).astype(int).tolist()
    frame = raft.buffer(-0.75, join_style="mitre")
    a, b, c, d = shapely.get_coordinates(frame)[:4]
    for start, end, side in ((a, b, d - a), (a, d, b - a)):
        for share in np.linspace(0, 1, round(float(np.hypot(*side)) / 9) + 1)[1:-1]:
            pen.line(_points(np.array([start, end]) + side * share), fill=(*bamboo, 120), width=_FINE)
    pen.line(_points(np.array([a, b, c, d, a])), fill=(*bamboo, 255), width=3)
