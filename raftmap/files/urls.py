"""URLs among paths. A URL travels as a path without its secrets, so that no message or record can hold them."""

import re
from pathlib import Path, PurePath
from urllib.parse import urlsplit

_URL = re.compile(r"(?:/vsicurl/)?((?:https?|s3|gs)://?)(?=[^/])", re.IGNORECASE)
_SECRETS = re.compile(r"(?<=vsicurl)\?\S*|(?<=://)[^/\s]*@|(?<=\S)\?[^\s=]*=\S*")
_named: dict[Path, str] = {}


def is_url(name: object) -> bool:
    """Whether a name is a URL, or a path that stands for one."""
    return bool(_URL.match(name.as_posix() if isinstance(name, PurePath) else str(name)))


def name_url(url: object) -> Path:
    """The path that stands for a URL which the user has named."""
    if isinstance(url, Path) and url in _named:
        return url
    text = url.as_posix() if isinstance(url, PurePath) else str(url)
    if Path(text) in _named and "://" not in text:
        return Path(text)
    # `Path` drops one of the two slashes.
    parts = urlsplit(text := _URL.sub(lambda found: f"{found[1].rstrip('/').lower()}//", text, count=1))
    host, number = parts.netloc.rpartition("@")[2], 1
    # URLs that differ only in their secrets may be different files.
    while (
        _named.setdefault(path := Path(f"{parts.scheme}:/{host}{f'~{number}' * (number > 1)}{parts.path}"), text)
        != text
    ):
        number += 1
    return path


def url_of(path: object) -> str:
    """The whole URL, for the request alone."""
    return _named[name_url(path)]


def without_secrets(text: str) -> str:
    """A library's message without the queries and passwords of any URL in it."""
    return _SECRETS.sub("", text)
