"""`raftmap qgis`."""

from pathlib import Path
from typing import Annotated

from typer import Context, Option

from raftmap.cli.description import describe_steps
from raftmap.cli.options import Json, Overwrite
from raftmap.cli.printing import print_json
from raftmap.errors import RaftmapError


def command(
    context: Context,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="raftmap.zip", help="Write a zip for QGIS to install instead.")
    ] = None,
    profile: Annotated[
        str | None, Option(metavar="NAME|FOLDER", help="The QGIS profile. Default: the one that was last used.")
    ] = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Install or update the QGIS plugin, or write its zip."""
    from raftmap import qgis_setup

    if output and profile:
        raise RaftmapError(f"{output} is for any profile; drop --profile, or drop -o to install the plugin.")
    steps = describe_steps(context.find_root().command)
    result = qgis_setup.write_zip(steps, output, overwrite=overwrite) if output else qgis_setup.install(steps, profile)
    if as_json:
        print_json(result.to_json())
    elif output:
        print(f"Wrote {output}. In QGIS, choose Plugins > Manage and Install Plugins > Install from ZIP.")
    else:
        print(f"Installed {result.output}. Start QGIS again, and find raftmap in the Processing toolbox.")
