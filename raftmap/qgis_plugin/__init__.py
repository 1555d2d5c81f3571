"""The QGIS plugin. `raftmap qgis` copies this folder into QGIS, with a description of the commands beside it.

It runs in QGIS's own Python, which may be as old as 3.9 and has no raftmap. So it imports only QGIS, the standard
library and itself, and leaves all work to the `raftmap` command.
"""

from typing import Any

DESCRIPTION = "commands.json"


def classFactory(iface: Any) -> Any:
    """What QGIS calls to load a plugin."""
    from .provider import Plugin

    return Plugin()
