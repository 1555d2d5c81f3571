"""Rasters on a server: GDAL's names for them, trying again, and keeping local files from reaching one unasked."""

import logging
import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree

from raftmap.errors import RaftmapError
from raftmap.files.urls import without_secrets

RETRY_DELAYS_S = (0.5, 2.0, 6.0)
NETWORK_SETTINGS = {"GDAL_HTTP_CONNECTTIMEOUT": 20, "GDAL_HTTP_LOW_SPEED_TIME": 30, "GDAL_HTTP_LOW_SPEED_LIMIT": 100}
"""Without these, a server that falls silent is waited for for ever."""
NETWORK_SETTINGS["CPL_VSIL_CURL_CACHE_SIZE"] = 64 << 20  # What the check of the imagery fetched is not fetched again.
_NETWORK = re.compile(r"/vsi(curl|s3|gs|az|adls|oss|swift|webhdfs|hdfs)|(?<![^>:/\"])(https?|ftp)://", re.IGNORECASE)
_SOURCE_TAGS = ("sourcefilename", "sourcedataset", "indexdataset", "serverurl", "serviceurl", "getcapabilitiesurl")


class FetchError(RaftmapError):
    """A server did not give what was asked. `status` is its HTTP status, if it said that this will not change."""

    def __init__(self, name: object, cause: str) -> None:
        cause = without_secrets(cause)
        self.status = int(found[1]) if (found := re.search(r"(?:code|Error)\W+(40[0-7]|410)\b", cause)) else None
        super().__init__(
            f"{name} could not be fetched ({cause}); check the address, its signature and the network, and run the "
            "command again. Finished work is kept."
        )


def virtual_name(url: str) -> str:
    """GDAL's name for a URL, which it reads by ranges, without looking for files beside it."""
    scheme, _, rest = url.partition("://")
    if scheme in ("s3", "gs"):
        return f"/vsi{scheme}/{rest}"
    return f"/vsicurl?empty_dir=yes&max_retry=2&retry_delay=0.2&url={quote(url, safe='')}"


def is_remote(name: str) -> bool:
    """Whether GDAL would go to the network for this name, or for this text of a VRT."""
    return bool(_NETWORK.search(name))


def retried[Result](fetch: Callable[[], Result], reset: Callable[[], None] = lambda: None) -> Result:
    """The result of the first of a few tries that a passing failure does not spoil."""
    for delay_s in RETRY_DELAYS_S:
        try:
            return fetch()
        except FetchError as error:
            reset()
            if error.status:
                raise
        time.sleep(delay_s)
    return fetch()


def check_local(path: Path) -> None:
    """Refuse a VRT or a description of a web service that would make GDAL call a server."""
    with suppress(OSError, ValueError):
        if path.is_file() and _leads_to_network(path.absolute(), path.stat().st_mtime_ns):
            raise RaftmapError(
                f'{path} reads from the network; to allow that, name it as "{path}|urls=yes", or name the URL itself.'
            )


@lru_cache(64)
def _leads_to_network(path: Path, _version: int) -> bool:
    waiting, seen = [path, Path(f"{path}.ovr"), Path(f"{path}.msk")], set()
    while waiting:
        if (file := waiting.pop().resolve()) in seen or not file.is_file():
            continue
        seen.add(file)
        with file.open("rb") as stream, suppress(ElementTree.ParseError):
            if not stream.read(64).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
                continue
            for element in ElementTree.parse(file).iter():
                if element.tag.lower() in _SOURCE_TAGS and (name := (element.text or "").strip()):
                    if is_remote(name):
                        return True
                    waiting += [file.parent / name, Path(name)]
    return False


def _hide_secrets(record: logging.LogRecord) -> bool:
    record.msg, record.args = without_secrets(record.getMessage()), ()
    return True


# GDAL's own warnings and traces reach a caller's log through these.
for _name in ("rasterio._env", "rasterio._err", "rasterio._base", "rasterio._io"):
    logging.getLogger(_name).addFilter(_hide_secrets)
