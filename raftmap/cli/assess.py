"""`raftmap assess`."""

from dataclasses import astuple
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from raftmap.analysis import wording
from raftmap.analysis.wording import count, hectares, percent
from raftmap.cli.map_options import Crs, Encoding, LabelField, Map, PixelSize, SampleBuffer, ZoneField, Zones
from raftmap.cli.options import Aoi, Json
from raftmap.cli.printing import print_json, print_notes, print_table


def command(
    map_path: Map,
    reference: Annotated[
        Path, Argument(metavar="REFERENCE", help="Labelled points (vector or CSV), polygons, or a class raster.")
    ],
    label_field: LabelField = None,
    aoi: Aoi = None,
    zones: Zones = None,
    zone_field: ZoneField = None,
    sampled_map: Annotated[
        Path | None, Option(metavar="MAP", help="The map that the points were drawn on, if not this one.")
    ] = None,
    buffer: SampleBuffer = None,
    crs: Crs = None,
    pixel_size: PixelSize = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Score a map against a reference; from a sample, estimate error-adjusted hectares."""
    from raftmap.analysis.accuracy.assess import assess_map

    result = assess_map(
        map_path, reference, label_field=label_field, aoi=aoi, sampled_map=sampled_map, buffer_m=buffer,
        zones=zones, zone_field=zone_field, crs=crs, pixel_size_m=pixel_size, encoding=encoding,
    )  # fmt: skip
    if as_json:
        print_json(result.to_json())
        return
    is_sample = result.reference == "sample"

    def interval(value: str, half_width: str) -> str:
        return f"{value} +/- {half_width}" if is_sample else value

    print_table(
        ["class", "mapped ha", "adjusted ha (95%)" if is_sample else "reference ha", "user's", "producer's", "IoU"],
        [
            [
                name, hectares(own.mapped_hectares), interval(hectares(own.hectares), hectares(own.hectares_ci95)),
                interval(percent(own.users_accuracy), percent(own.users_accuracy_ci95)),
                interval(percent(own.producers_accuracy), percent(own.producers_accuracy_ci95)), f"{own.iou:.3f}",
            ]
            for name, own in result.classes.items()
        ],
    )  # fmt: skip
    overall = interval(percent(result.accuracy), percent(result.accuracy_ci95))
    print(f"Overall accuracy {overall}, kappa {result.kappa:.3f}\n")
    print_table(
        [f"{'points' if is_sample else 'pixels'}: reference \\ map", *result.classes],
        [[name, *map(count, row)] for name, row in zip(result.classes, result.confusion, strict=True)],
    )
    adjusted = partial(wording.interval, between="+/-")
    if result.zones:
        rows = [
            [place, name, hectares(own.mapped_hectares), adjusted(own.hectares, own.hectares_ci95), count(own.points)]
            for place, name, own in result.zone_rows()
        ]
        print()
        print_table(["zone", "class", "mapped ha", "adjusted ha (95%)", "points"], rows, text_columns=2)
    if result.change:
        rows = [
            [
                place, name, *(adjusted(part.hectares, part.hectares_ci95) for part in (own.gain, own.loss)),
                adjusted(own.net.hectares, own.net.hectares_ci95, "+"), hectares(own.net.mapped_hectares, "+"),
            ]
            for place, name, own in result.change_rows()
        ]  # fmt: skip
        print()
        print_table(["zone", "class", "adjusted gain", "loss", "net (95%)", "mapped net"], rows, text_columns=2)
    if result.objects:
        print()
        header = ["objects", "reference", "found", "missed", "merged", "split", "mapped", "false alarms"]
        print_table(header, [[name, *map(count, astuple(own))] for name, own in result.objects.items()])
    print()
    print_notes(result.notes)
