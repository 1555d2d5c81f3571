"""Finding the `raftmap` command and running it, clear of QGIS's own libraries. QGIS is not imported here."""

from __future__ import annotations

import json
import os
import queue
import shutil
import subprocess
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, Any

MISSING = (
    "raftmap is not installed on this computer, or QGIS cannot find it. Install Python 3.14, and run "
    "`pip install .` in a copy of raftmap and then `raftmap qgis`. If it is installed, choose its program under "
    "Settings > Options > Processing > Providers > raftmap."
)
_QGIS_OWN = ("GDAL_", "PROJ_", "GEOTIFF_", "PDAL_", "PYTHON", "QT_", "QGIS_")
"""These would give raftmap's GDAL, PROJ and Python the data, drivers and modules of other versions."""
_USERS_OWN = ("GDAL_HTTP_",)
_SEARCH_PATHS = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "DYLD_FRAMEWORK_PATH")
_EVENT = "raftmap-event "
_SAVING_S = 30
"""How long a cancelled run has to save its work."""
_USAGE = 2


class Failed(Exception):
    """The command could not be started, or refused."""


def clean_environment(environment: Mapping[str, str], qgis_prefix: str) -> dict[str, str]:
    """QGIS's environment without what points into QGIS."""
    clean = {
        name: value
        for name, value in environment.items()
        if name.upper().startswith(_USERS_OWN) or not name.upper().startswith(_QGIS_OWN)
    }
    for name in set(_SEARCH_PATHS) & set(clean):
        # The rest may be the user's CUDA.
        folders = [Path(folder) for folder in clean.pop(name).split(os.pathsep) if folder]
        prefix = Path(qgis_prefix)
        if kept := [str(folder) for folder in folders if prefix == Path("/usr") or prefix not in folder.parents]:
            clean[name] = os.pathsep.join(kept)
    return {**clean, "PYTHONIOENCODING": "utf-8", "RAFTMAP_EVENTS": "1"}


def find_command(chosen: str, installation: Mapping[str, str]) -> tuple[list[str], dict[str, str]]:
    """How to start raftmap, and the variables that it needs: the user's choice, what made the plugin, or the PATH."""
    if chosen:
        if not (found := shutil.which(chosen)):
            raise Failed(f"{chosen} is not a program. {MISSING}")
        return [found], {}
    if Path(installation["python"]).is_file() and Path(installation["package"]).is_dir():
        clone = {"PYTHONPATH": installation["clone"]} if installation["clone"] else {}
        return [installation["python"], "-P", "-m", "raftmap"], clone
    if found := shutil.which("raftmap"):
        return [found], {}
    raise Failed(MISSING)


def run(
    command: list[str], environment: Mapping[str, str], is_cancelled: Callable[[], bool], tell: Callable[[dict], None]
) -> dict[str, Any] | None:
    """The command's JSON result, or None if it was cancelled. `tell` gets its events and its lines."""
    try:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment,
            encoding="utf-8", errors="replace",
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )  # fmt: skip
    except OSError as error:
        raise Failed(f"{command[0]} cannot be started ({error.strerror}). {MISSING}") from error
    lines: queue.Queue[tuple[Any, str | None]] = queue.Queue()
    for stream in (process.stdout, process.stderr):
        threading.Thread(target=_forward, args=(stream, lines), daemon=True).start()
    output, last, open_streams, deadline = [], "", 2, None
    try:
        while open_streams and (deadline is None or time.monotonic() < deadline):
            if deadline is None and is_cancelled():
                process.terminate()  # raftmap takes this as Ctrl-C.
                deadline = time.monotonic() + _SAVING_S
            try:
                stream, line = lines.get(timeout=0.1)
            except queue.Empty:
                continue
            if line is None:
                open_streams -= 1
            elif stream is process.stdout:
                output.append(line)
            elif line.startswith(_EVENT):
                tell(json.loads(line[len(_EVENT) :]))
            elif line.strip():
                last = line.strip()
                if not last.startswith("error: "):
                    tell({"line": last})
    finally:
        if open_streams:
            process.kill()
        status = process.wait()
    if deadline is not None:
        return None
    if status == _USAGE:
        raise Failed(f"{last} If raftmap has been updated, run `raftmap qgis` again, and restart QGIS.")
    if status:
        raise Failed(last[7:] if last.startswith("error: ") else f"raftmap ended with status {status}. {last}")
    try:
        return json.loads("".join(output))
    except ValueError:
        raise Failed(f"{command[0]} does not answer as raftmap does. {MISSING}") from None


def _forward(stream: IO[str], lines: queue.Queue) -> None:
    with stream:
        for line in stream:
            lines.put((stream, line))
    lines.put((stream, None))
