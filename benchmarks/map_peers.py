"""The same jobs with other tools: `python map_peers.py JOB MAP [ZONES]`. Each prints one JSON object."""

import json
import sys
from pathlib import Path

import rasterio
from rasterio.features import shapes


def bare_read(path: str) -> dict:
    """Decode every block, and do nothing with it."""
    with rasterio.Env(GDAL_CACHEMAX=64 << 20), rasterio.open(path) as raster:
        return {"pixels": sum(raster.read(1, window=window).size for _, window in raster.block_windows(1))}


def zonal_sums(path: str, zones: str) -> dict:
    """Raft pixels by zone. On a map of 0 and 1 that is `sum`, which is exactextract's cheapest statistic."""
    from exactextract import exact_extract

    features = json.loads(Path(zones).read_bytes())["features"]
    with rasterio.open(path) as raster:
        rows = exact_extract(raster, features, ["sum"], include_cols=["name"])
    return {row["properties"]["name"]: row["properties"]["sum"] for row in rows}


def whole_map_shapes(path: str) -> dict:
    """Trace the rafts alone, and neither measure nor write them."""
    with rasterio.open(path) as raster:
        pixels = raster.read(1)
        return {"objects": sum(1 for _ in shapes(pixels, mask=pixels == 1, transform=raster.transform))}


if __name__ == "__main__":
    job = {"read": bare_read, "exactextract": zonal_sums, "shapes": whole_map_shapes}[sys.argv[1]]
    print(json.dumps(job(*sys.argv[2:])))
