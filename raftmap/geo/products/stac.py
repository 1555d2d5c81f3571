"""A STAC item as one scene."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit
from urllib.request import urlopen

import pystac

from raftmap.bands.names import CLOUD_FLAG, QUALITY, SPECTRUM, UDM2_BANDS, common_names
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError, first_line
from raftmap.files.urls import is_url, name_url, url_of
from raftmap.geo.products.metadata import LANDSAT_ID, landsat_bands, landsat_storages
from raftmap.geo.products.stack import Layer, in_spectral_order, read_layers, stack
from raftmap.geo.rasters import Source
from raftmap.geo.remote import FetchError, retried

MAX_ITEM_BYTES = 8 << 20
_TIMEOUT_S = 30
_RASTER = re.compile(r"tiff|jp2|\.tif$", re.IGNORECASE)
_RESOLUTION = re.compile(r"[_-]\d+m$")


def read_item(path: Path) -> pystac.Item:
    """An item of any version, from a file or a URL. No link in it is followed."""
    content = retried(lambda: _fetch(path)) if is_url(path) else _read(path)
    try:
        document = json.loads(content)
        if document.get("type") == "FeatureCollection" and len(document["features"]) == 1:
            (document,) = document["features"]
        # Before version 1, an asset gave its bands as places in a list, which pystac does not migrate.
        for asset in document["assets"].values():
            listed = document["properties"].get("eo:bands", [])
            asset["eo:bands"] = [listed[b] if isinstance(b, int) else b for b in asset.get("eo:bands", [])]
        return pystac.Item.from_dict(document | {"links": []}, migrate=False)
    except ValueError, LookupError, TypeError, AttributeError, RecursionError, pystac.STACError, pystac.STACTypeError:
        raise RaftmapError(f"{path} is not one STAC item of at most 8 MB; name an item, or a raster.") from None


def open_item(path: Path) -> Source:
    """The item's bands and cloud mask. Copies of its files that lie beside it are used in place of their URLs."""
    item, layers = read_item(path), dict[str, Layer]()
    assets = sorted(item.assets.items(), key=lambda pair: bool(_RESOLUTION.search(pair[0])))
    rasters = [(key, a) for key, a in assets if _RASTER.search(a.media_type or urlsplit(a.href).path)]
    for key, asset in rasters:
        name = _band_name(item, key, asset)
        if name in (*SPECTRUM, *QUALITY) and name not in layers and (there := _layers(path, item, asset, name)):
            layers[name] = replace(there[0], name=name)
    if set(layers) - set(QUALITY):
        ordered, usual = in_spectral_order(list(layers.values()))
    else:
        # One file holds all bands. A picture for the eye is the last resort.
        whole = sorted(rasters, key=lambda pair: "data" not in (pair[1].roles or ()))
        found = (_layers(path, item, asset, "") for key, asset in whole if "udm" not in key.lower())
        ordered = next(filter(None, found), [])
        ordered, usual = ordered + list(layers.values()), len(ordered)
    if not usual:
        raise RaftmapError(f"{path} has no band whose file is there; download its assets beside it.")
    for asset in (asset for key, asset in rasters if "udm2" in key.lower()):
        masks = _layers(path, item, asset, CLOUD_FLAG)
        ordered += [replace(mask, name=CLOUD_FLAG) for mask in masks if mask.index in UDM2_BANDS]
    listed = any(_band_name(item, key, asset) in QUALITY or "udm2" in key.lower() for key, asset in rasters)
    if listed and not any(layer.name in QUALITY for layer in ordered):
        doubt(f"{path.name}: its cloud mask is missing, so only thick cloud is left out.")
    return stack(path, ordered, usual)


def local_storages(path: Path) -> Iterator[tuple[str, tuple[float, float]]]:
    """The scale and offset that an item gives each of its files, by the file's name."""
    item = read_item(path)
    for asset in item.assets.values():
        if storage := _storage(item, asset, 0, ""):
            yield Path(urlsplit(asset.href).path).name, storage


def _bands(asset: pystac.Asset, index: int) -> dict[str, Any]:
    """What every extension says of one band, without their prefixes."""
    fields = asset.extra_fields
    lists = (fields.get(key) or [] for key in ("eo:bands", "raster:bands", "bands"))
    described = [fields, *(bands[index] for bands in lists if index < len(bands))]
    return {key.rpartition(":")[2]: value for entry in described for key, value in entry.items()}


def _band_name(item: pystac.Item, key: str, asset: pystac.Asset) -> str:
    """The name of an asset that is one band, or else ""."""
    if any(len(asset.extra_fields.get(listed) or ()) > 1 for listed in ("eo:bands", "raster:bands", "bands")):
        return ""
    band, scene = _bands(asset, 0), LANDSAT_ID.search(asset.href)
    key = _RESOLUTION.sub("", key.lower().removesuffix(".tif"))
    # Sentinel-2's three red edges share one common name, so a band's own name comes first.
    labels = (band.get("name"), key, band.get("common_name"))
    names = (common_names([label], scene and landsat_bands(scene))[0] for label in labels)
    return next((name for name in names if name in (*SPECTRUM, *QUALITY)), "")


def _storage(item: pystac.Item, asset: pystac.Asset, index: int, name: str) -> tuple[float, float] | None:
    band = _bands(asset, index)
    if name in QUALITY:
        return None
    if "scale" in band or "offset" in band:
        applied = item.properties.get("earthsearch:boa_offset_applied")
        return float(band.get("scale", 1)), 0.0 if applied else float(band.get("offset", 0))
    if name and (baseline := item.properties.get("s2:processing_baseline")):
        return 1e-4, -0.1 * (str(baseline).zfill(5) >= "04.00")
    scene = LANDSAT_ID.search(asset.href)
    return landsat_storages(scene, None).get(name) if scene and "_SR_" in asset.href else None


def _layers(path: Path, item: pystac.Item, asset: pystac.Asset, name: str) -> list[Layer]:
    """An asset's bands as the item describes them, or none if its file is not there."""
    if (source := _locate(path, asset.href)) is None:
        return []
    try:
        layers = read_layers(source)
    except FetchError as error:
        if error.status == 404:
            return []
        raise
    described = []
    for index, layer in enumerate(layers):
        band = _bands(asset, index)
        nodata = float(band["nodata"]) if layer.nodata is None and band.get("nodata") is not None else layer.nodata
        label, storage = band.get("common_name") or band.get("name") or layer.name, _storage(item, asset, index, name)
        described.append(replace(layer, name=label, nodata=nodata, storage=layer.storage or storage))
    return described


def _locate(item: Path, href: str) -> Source | None:
    if is_url(item):
        # An item from a server cannot name the user's own files.
        return Source.of(name_url(url)) if is_url(url := urljoin(url_of(item), href)) else None
    places = [item.parent / Path(urlsplit(href).path).name]
    places = places if is_url(href) else [item.parent / href.removeprefix("file://"), *places]
    if place := next(filter(Path.is_file, places), None):
        return Source.of(place.absolute())
    # Where some bands have been downloaded, the others were not wanted.
    return Source.of(name_url(href)) if is_url(href) and not _has_copies(item, href) else None


def _has_copies(item: Path, href: str) -> bool:
    scene = LANDSAT_ID.search(href)
    return scene is not None and any(item.parent.glob(f"{scene[0]}*.[Tt][Ii][Ff]"))


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_ITEM_BYTES)


def _fetch(path: Path) -> bytes:
    try:
        with urlopen(url_of(path), timeout=_TIMEOUT_S) as response:
            return response.read(MAX_ITEM_BYTES)
    except (OSError, ValueError, HTTPException) as error:
        raise FetchError(path, first_line(error)) from None
