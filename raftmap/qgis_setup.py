"""Putting the plugin into a QGIS profile, or into a zip file."""

import json
import os
import re
import site
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from raftmap import __version__, qgis_plugin
from raftmap.errors import RaftmapError
from raftmap.files.outputs import FolderOutput, Output
from raftmap.files.paths import PathLike

PLUGIN = "raftmap_qgis"
"""Not `raftmap`, which would hide the package from QGIS's Python console."""
_METADATA = f"""[general]
name=raftmap
description=Map aquaculture rafts in satellite imagery, and report their hectares
about=Adds raftmap's steps to the Processing toolbox. It runs the raftmap program, which is installed apart.
version={__version__}
qgisMinimumVersion=3.36
qgisMaximumVersion=4.99
author=The raftmap authors
email=
category=Raster
icon=icon.svg
hasProcessingProvider=yes
"""


@dataclass(frozen=True)
class Installed:
    """Where the plugin was written."""

    output: Path
    algorithms: list[str]

    def to_json(self) -> dict[str, Any]:
        """The result as the command prints it."""
        return {"output": str(self.output), "algorithms": self.algorithms}


def write_zip(steps: list[dict[str, Any]], output: PathLike, *, overwrite: bool = False) -> Installed:
    """Write the plugin as QGIS's "Install from ZIP" takes it."""
    if Path(output).suffix.lower() != ".zip":
        raise RaftmapError(f"{output}: QGIS takes a plugin as a zip file; end the name with .zip.")
    with Output(output, overwrite=overwrite) as written, zipfile.ZipFile(written.draft, "w") as archive:
        for name, content in _files(steps).items():
            archive.writestr(f"{PLUGIN}/{name}", content)
    return Installed(written.path, _names(steps))


def install(steps: list[dict[str, Any]], profile: PathLike | None = None) -> Installed:
    """Install or update the plugin in a profile, which is a name or a folder, and turn it on."""
    folder = _find_profile(profile)
    with _PluginOutput(folder / "python" / "plugins" / PLUGIN, qgis_plugin.DESCRIPTION, overwrite=True) as written:
        for name, content in _files(steps).items():
            (written.draft / name).write_bytes(content)
    _turn_on(next(iter(sorted(folder.glob("*/QGIS[34].ini"), reverse=True)), _new_settings(folder)))
    return Installed(written.path, _names(steps))


class _PluginOutput(FolderOutput):
    def _check(self, names: list[str]) -> list[Path]:
        """A plugin holds none of the user's work, and QGIS adds to it, so any version is replaced, as QGIS does."""
        return [self._place] if (self._place / self._marker).is_file() else super()._check(names)


def _names(steps: list[dict[str, Any]]) -> list[str]:
    return [f"raftmap:{step['name']}" for step in steps]


def _files(steps: list[dict[str, Any]]) -> dict[str, bytes]:
    source = Path(qgis_plugin.__file__).parent
    package = source.parent
    is_installed = package.parent in map(Path, [*site.getsitepackages(), site.getusersitepackages()])
    installation = {
        "python": sys.executable,
        "package": str(package),
        "clone": "" if is_installed else str(package.parent),
    }
    return {file.name: file.read_bytes() for file in sorted(source.iterdir()) if file.suffix in (".py", ".svg")} | {
        "metadata.txt": _METADATA.encode(),
        qgis_plugin.DESCRIPTION: json.dumps({"installation": installation, "steps": steps}, indent=1).encode(),
    }


def _find_profile(profile: PathLike | None) -> Path:
    if profile is not None and len(Path(profile).parts) > 1:
        if not Path(profile).is_dir():
            raise RaftmapError(f"{profile} is no folder; in QGIS, Settings > User Profiles opens the active profile's.")
        return Path(profile)
    roots = _profile_roots()
    root = next((root for root in roots if root.is_dir()), roots[-1])
    if profile is None:
        settings = _read(root / "profiles.ini")
        named = (re.search(f"^{key}=(.+?)\r?$", settings, re.MULTILINE) for key in ("lastProfile", "defaultProfile"))
        return next((root / found[1] for found in named if found and (root / found[1]).is_dir()), root / "default")
    if not (root / profile).is_dir():
        raise RaftmapError(f"{root} has no profile {profile}; give its folder, which Settings > User Profiles opens.")
    return root / profile


def _profile_roots() -> list[Path]:
    """Where QGIS keeps its profiles, the newest version's first."""
    if custom := os.environ.get("QGIS_CUSTOM_CONFIG_PATH"):
        return [Path(custom, "profiles")]
    data = {
        "win32": os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming",
        "darwin": Path.home() / "Library" / "Application Support",
    }.get(sys.platform, os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    return [Path(str(data), "QGIS", version, "profiles") for version in ("QGIS4", "QGIS3")]


def _new_settings(profile: Path) -> Path:
    return profile / ("qgis.org" if sys.platform == "darwin" else "QGIS") / "QGIS3.ini"


def _read(settings: Path) -> str:
    """Latin-1 gives every byte back as it was."""
    return settings.read_bytes().decode("latin-1") if settings.is_file() else ""


def _turn_on(settings: Path) -> None:
    """Add one line to QGIS's settings. `configparser` would rewrite Qt's dialect."""
    text = _read(settings)
    ending = "\r\n" if "\r\n" in text else "\n"
    section = re.search(r"^\[PythonPlugins\]\r?\n(?:(?!\[).*\n?)*", text, re.MULTILINE)
    start, end = section.span() if section else (len(text), len(text))
    heading, *lines = re.split("\r?\n", section[0].removesuffix(ending)) if section else [f"{ending}[PythonPlugins]"]
    lines = [heading, f"{PLUGIN}=true", *(line for line in lines if not line.startswith(f"{PLUGIN}="))]
    settings.parent.mkdir(parents=True, exist_ok=True)
    draft = (settings := settings.resolve()).with_name(f"{settings.name}.raftmap")
    draft.touch(settings.stat().st_mode if settings.exists() else 0o666)  # It may hold passwords.
    draft.write_bytes((text[:start] + ending.join([*lines, ""]) + text[end:]).encode("latin-1"))
    draft.replace(settings)
