"""Running the real QGIS without a screen, in a profile of its own.

It is the conda environment that RAFTMAP_TEST_QGIS names, or else the system's.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

PREFIX = os.environ.get("RAFTMAP_TEST_QGIS")
FOUND = bool(PREFIX or shutil.which("qgis_process"))
# As for a user, QGIS starts with its own GDAL_DATA, PROJ_DATA and PYTHONPATH, which raftmap must not inherit.
_ACTIVATE = 'for script in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do . "$script"; done; exec "$@"'
_BIN = Path(PREFIX, "bin") if PREFIX else Path(shutil.which("qgis_process") or "").parent


class Qgis:
    def __init__(self, folder):
        self.folder, self.profile = folder, folder / "config" / "profiles" / "default"
        self.profile.mkdir(parents=True, exist_ok=True)

    def call(self, program, *arguments, text=None):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        environment |= {"QT_QPA_PLATFORM": "offscreen", "QGIS_CUSTOM_CONFIG_PATH": str(self.folder / "config")}
        environment["PATH"] = f"{_BIN}{os.pathsep}{os.defpath}"  # It has QGIS's Python, and no raftmap.
        command = [program, *map(str, arguments)]
        if PREFIX:
            command, environment["CONDA_PREFIX"] = ["bash", "-c", _ACTIVATE, "bash", *command], PREFIX
        return subprocess.run(
            command,
            cwd=self.folder,
            env=environment,
            input=text,
            capture_output=True,
            text=True,
            timeout=600,
            check=False,
        )

    def attempt(self, algorithm, **inputs):
        return self.call("qgis_process", "run", f"raftmap:{algorithm}", "-", text=json.dumps({"inputs": inputs}))

    def run(self, algorithm, **inputs):
        """An algorithm's outputs, with raftmap's own result as `RESULT`."""
        process = self.attempt(algorithm, **inputs)
        assert process.returncode == 0, process.stdout + process.stderr
        results = json.loads(process.stdout)["results"]
        return results | {"RESULT": json.loads(results["RESULT"])}

    def script(self, name, *arguments):
        """What a script beside this file prints last, as JSON."""
        process = self.call("python3", Path(__file__).with_name(name), *arguments)
        assert process.returncode == 0, process.stdout + process.stderr
        return json.loads(process.stdout.splitlines()[-1])
