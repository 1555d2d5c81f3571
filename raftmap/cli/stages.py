"""The commands in the order of a study, as `--help` and the QGIS toolbox list them."""

from typing import Any

from typer.core import TyperGroup

STAGES = {
    "Getting started": ("demo", "qgis"),
    "1. Train": ("slice", "prepare", "train", "suggest", "evaluate"),
    "2. Map": ("predict",),
    "3. Measure": ("area", "polygons", "change", "series"),
    "4. Check": ("sample", "review", "assess"),
    "5. Publish": ("report", "export"),
}
STAGE_OF = {name: stage for stage, names in STAGES.items() for name in names}


class ByStage(TyperGroup):
    """Lists its commands under their stages. Typer groups them only with Rich's boxes, which are slow to load."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, STAGE_OF))
        for stage, names in STAGES.items():
            with formatter.section(stage):
                formatter.write_dl([(name.ljust(width), self.commands[name].get_short_help_str(200)) for name in names])
