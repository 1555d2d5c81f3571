"""A sample's design and its points' places are exact, or they are asked for."""

import numpy as np
import pyproj
import pytest
import shapely

import raftmap
from tests.analysis.maps import EQUAL_AREA, blocks, load_features, save_features, save_map

TO_DEGREES = pyproj.Transformer.from_crs(EQUAL_AREA, 4326, always_xy=True).transform
TRUTH = blocks((120, 120), *((x, y, x + 5, y + 4) for x in range(5, 110, 30) for y in range(5, 110, 30)))


@pytest.fixture
def mapped(tmp_path):
    return save_map(tmp_path / "map.tif", TRUTH & np.roll(TRUTH, 1, axis=1))


def export(mapped, columns, decimals=8, moved=0, last="", **drawing):
    """Draw a sample, label it from the truth, and save it as a table."""
    points, fields, _ = load_features(
        raftmap.draw_sample(mapped, mapped.with_name("p.gpkg"), overwrite=True, **drawing).output
    )
    x, y = shapely.get_coordinates(points).T
    fields["label"] = TRUTH[(-y // 10).astype(int), (x // 10).astype(int)]
    x[0] += moved
    rows = zip(*np.round(TO_DEGREES(x, y), decimals), *(fields[name] for name in columns.split(",")), strict=True)
    lines = [f"lon,lat,{columns}", *(",".join(map(str, row)) for row in rows), last]
    (path := mapped.with_name("p.csv")).write_text("\n".join(lines))
    return path


def hectares(*arguments, **options):
    rafts = raftmap.assess_map(*arguments, **options).classes["raft"]
    return rafts.hectares, rafts.hectares_ci95


@pytest.mark.parametrize("columns", ["label,design,pixel", "label,design"])
def test_rounded_coordinates_are_noticed_unless_each_point_is_still_in_its_pixel(cli, mapped, columns):
    exact = hectares(mapped, export(mapped, columns))
    assert exact[0] == pytest.approx(3.2, abs=exact[1])
    assert hectares(mapped, export(mapped, columns, decimals=5, last="Total,,,,")) == exact
    assert "not where they were drawn" in cli("assess", mapped, export(mapped, columns, decimals=4)).error


def test_one_point_that_was_moved_by_whole_pixels_is_noticed(cli, mapped):
    assert "1 points are not where" in cli("assess", mapped, export(mapped, "label,design,pixel", moved=20)).error


@pytest.mark.parametrize("count", [1000, 300])
def test_a_default_sample_without_its_design_is_drawn_again(mapped, count):
    exact = hectares(mapped, export(mapped, "label,design", count=count))
    assert hectares(mapped, export(mapped, "label", count=count)) == exact


@pytest.mark.parametrize("columns", ["label", "point,label", "label,pixel"])
@pytest.mark.parametrize(("seed", "buffer_m"), [(1, 20), (0, 40)])
def test_any_other_design_is_asked_for(cli, mapped, columns, seed, buffer_m):
    exact = hectares(mapped, export(mapped, "label,design", seed=seed, buffer_m=buffer_m))
    points = export(mapped, columns, seed=seed, buffer_m=buffer_m)
    assert "give the --buffer" in cli("assess", mapped, points).error
    assert cli("assess", mapped, points, "--buffer", buffer_m, "--json").json["classes"]["raft"]["hectares"] == exact[0]


@pytest.mark.parametrize("names", [None, ["background", "raft"]])
def test_the_starting_value_of_arcgis_is_no_label(tmp_path, names):
    ids, random, points, truth = blocks((100, 100), (0, 20, 100, 40)), np.random.default_rng(0), [], []
    for value, labels in ((0, [0] * 57 + [1] * 3), (1, [1] * 54 + [0] * 6)):
        rows, columns = np.divmod(random.choice(np.flatnonzero(ids == value), 90, replace=False), 100)
        points += list(shapely.points(10 * columns + 5, -10 * rows - 5))
        truth += labels + [-1] * 30
    result = raftmap.assess_map(
        save_map(tmp_path / "m.tif", ids, names), save_features(tmp_path / "p.shp", points, GrndTruth=truth)
    )
    assert result.accuracy == pytest.approx(0.8 * 0.95 + 0.2 * 0.9)
    assert any("60 points have no label" in note for note in result.notes)
