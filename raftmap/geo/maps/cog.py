"""Writing maps as Cloud Optimized GeoTIFFs."""

import json
import struct
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from rasterio._err import CPLE_BaseError
from rasterio.errors import RasterioError
from rasterio.windows import Window

from raftmap.classes import IGNORE, ClassTable
from raftmap.errors import first_line
from raftmap.files.checksums import list_beside, sign
from raftmap.files.outputs import Output
from raftmap.geo.maps.legend import write_legend
from raftmap.geo.maps.tiff import write_cog
from raftmap.geo.maps.tiles import TILE_PX, TileStore, cut_pieces
from raftmap.geo.rasters import CACHE_SUFFIXES, gdal_settings
from raftmap.geo.windows import Grid

MAP_FORMAT = 1
FORMAT_TAG = "RAFTMAP_FORMAT"
CLASSES_TAG = "CLASS_NAMES"
"""A JSON list of names; a class's id is its position."""
BACKGROUND_TAG = "BACKGROUND_CLASS"
"""The background's id as JSON, which is null if there is none."""
PROVENANCE_TAG = "RAFTMAP_PROVENANCE"
"""A JSON object that says how the map was made."""


class MapOutput(Output):
    """A map on its way to its name."""

    def caches(self) -> list[Path]:
        """GDAL would let those of a replaced map override this one's grid, mask and overviews."""
        return [self._place.with_name(self._place.name + suffix) for suffix in CACHE_SUFFIXES]

    def write(
        self,
        grid: Grid,
        classes: ClassTable | None,
        blocks: Iterable[tuple[Window, np.ndarray]],
        provenance: Mapping[str, Any] | None = None,
    ) -> None:
        """Stream uint8 blocks into a one-band COG. They must not overlap, and pixels that none covers are nodata."""
        with self.tiles(grid) as tiles:
            for window, block in blocks:
                tiles.add(cut_pieces(grid, window, block))
            self.write_tiles(tiles, classes, provenance or {})

    @contextmanager
    def tiles(self, grid: Grid) -> Iterator[TileStore]:
        """Where the map's tiles are gathered until `write_tiles`."""
        with (self.scratch / ".tiles").open("w+b") as spool:
            yield TileStore(grid, spool)

    def write_tiles(self, tiles: TileStore, classes: ClassTable | None, provenance: Mapping[str, Any]) -> None:
        """Put the tiles in order, and see that GDAL reads them. Without `classes` the band is a plain quantity."""
        try:
            with gdal_settings():
                # In the draft's own place, so that a CRS that needs a sidecar gets one of the right name.
                _write_template(self.draft, tiles.grid, classes, provenance)
                template = self.draft.read_bytes()
                with self.draft.open("wb") as file:
                    write_cog(file, template, tiles)
                with rasterio.open(self.draft) as raster:
                    raster.read(1, window=Window(raster.width - 1, raster.height - 1, 1, 1))
                    whole = PROVENANCE_TAG in raster.tags() and bool(raster.crs) == bool(tiles.grid.crs)
        except (CPLE_BaseError, RasterioError, SystemError, struct.error) as error:
            raise OSError(first_line(error)) from None
        # GDAL writes its tags as it closes a file, where a full disk raises nothing.
        if not whole:
            raise OSError("it reads back incomplete")
        if classes is not None:
            write_legend(self._legend, classes, classes.background)

    @property
    def _legend(self) -> Path:
        return self.draft.with_name(f"{self.draft.name}.aux.xml")

    def _sign(self) -> None:
        sign([file for file in self._written() if file != self._legend], list_beside(self.draft))


def _write_template(path: Path, grid: Grid, classes: ClassTable | None, provenance: Mapping[str, Any]) -> None:
    with rasterio.open(
        path, "w", driver="GTiff", width=1, height=1, count=1, dtype="uint8", crs=grid.crs, transform=grid.transform,
        nodata=IGNORE, tiled=True, blockxsize=TILE_PX, blockysize=TILE_PX, compress="deflate", sparse_ok=True,
        endianness="little",
    ) as raster:  # fmt: skip
        raster.update_tags(**{FORMAT_TAG: MAP_FORMAT, PROVENANCE_TAG: json.dumps(provenance)})
        if classes is not None:
            raster.update_tags(
                **{CLASSES_TAG: json.dumps(classes.names), BACKGROUND_TAG: json.dumps(classes.background)}
            )
            raster.write_colormap(1, dict(enumerate(classes.colours)))
