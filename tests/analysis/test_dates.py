"""Alignment, and objects followed from date to date."""

import csv

import numpy as np
import pytest
from affine import Affine
from hypothesis import given, settings
from hypothesis import strategies as st
from rasterio.warp import calculate_default_transform, reproject
from scipy import ndimage

import raftmap
from raftmap.geo.maps import inventory
from tests.analysis.maps import (
    EQUAL_AREA,
    TEN_METRES,
    blocks,
    box,
    class_arrays,
    load_features,
    save_features,
    save_map,
)

TWO_METRES = Affine(2, 0, 0, 0, -2, 0)


def farm(rows=6, columns=8, seed=0):
    """Rafts of several sizes, loosely in rows 30 px apart, as (left, top, right, bottom)."""
    random = np.random.default_rng(seed)
    corners = np.indices((columns, rows)).reshape(2, -1).T * 30 + 12 + random.integers(0, 8, (rows * columns, 2))
    return np.c_[corners, corners + random.integers(6, 14, corners.shape)]


def counts(change, name="raft"):
    return list(change.classes[name].objects().values())


def save_dates(folder, *dates, **options):
    return [save_map(folder / f"{2011 + index}.tif", own, **options) for index, own in enumerate(dates)]


class TestAlignment:
    def pair(self, folder, east, north, rafts=None):
        rafts = farm() if rafts is None else rafts
        after = Affine.translation(east, north) @ TWO_METRES
        return (
            save_map(folder / "a.tif", blocks((200, 260), *rafts[3:]), transform=TWO_METRES),
            save_map(folder / "b.tif", blocks((200, 260), *rafts[:-5]), transform=after),
        )

    def test_a_shift_is_measured_to_a_fraction_of_a_pixel_and_removed(self, cli, tmp_path):
        result = cli("change", *(maps := self.pair(tmp_path, 7.3, -4.6)), "--json").json
        sizes = np.prod(farm()[:, 2:] - farm()[:, :2], axis=1) * 4e-4
        assert (result["shift_m"], result["aligned"]) == (pytest.approx({"east": 7.3, "north": -4.6}, abs=0.02), True)
        raft = result["classes"]["raft"]
        assert (raft["new_objects"], raft["removed_objects"], raft["kept_objects"]) == (3, 5, 40)
        for key, hectares in {"gain": sizes[:3], "new": sizes[:3], "loss": sizes[-5:], "removed": sizes[-5:]}.items():
            assert raft[f"{key}_hectares"] == pytest.approx(hectares.sum())
        assert result["unobserved_hectares"] == 0
        raftmap.measure_change(*maps, tmp_path / "c.tif")
        traced = raftmap.extract_polygons(tmp_path / "c.tif", tmp_path / "c.csv").classes
        assert {name: own.objects for name, own in traced.items()} == {"raft": 40, "raft gain": 3, "raft loss": 5}
        assert "7.3 m east and 4.6 m south of a.tif; this was removed" in cli("change", *maps).out
        kept = cli("change", *maps, "--no-align", "--json").json
        assert (kept["shift_m"], kept["aligned"]) == (result["shift_m"], False)
        assert kept["classes"]["raft"]["gain_hectares"] > 5 * raft["gain_hectares"]

    def test_too_few_objects_or_too_far_leave_the_maps_as_they_are(self, tmp_path):
        few = raftmap.measure_change(*self.pair(tmp_path, 4, 0, farm()[:15]))
        assert (few.shift_m, few.aligned) == (None, False)
        assert any("were not aligned" in note for note in few.notes)
        far = raftmap.measure_change(*self.pair(tmp_path, 90, 0))
        assert (far.shift_m.east, far.aligned) == (pytest.approx(90, abs=0.1), False)
        assert any("90 m apart" in note for note in far.notes)

    def test_unrelated_farms_give_no_shift(self, tmp_path):
        corners = np.random.default_rng(1).integers(0, 390, (2, 150, 2))
        dates = [blocks((400, 400), *np.c_[own, own + 6]) for own in corners]
        assert raftmap.measure_change(*save_dates(tmp_path, *dates, transform=TWO_METRES)).shift_m is None

    def test_rows_of_equal_rafts_are_not_moved_onto_the_next_row(self, tmp_path):
        corners = np.indices((9, 6)).reshape(2, -1).T * 12 + 5
        rafts = np.c_[corners, corners + 7]
        dates = blocks((90, 120), *rafts[:-6]), blocks((90, 120), *rafts[6:])
        change = raftmap.measure_change(*save_dates(tmp_path, *dates, transform=TWO_METRES))
        assert (change.shift_m.east, counts(change)) == (0, [6, 6, 42, 0, 0])

    def test_scenes_of_a_mosaic_have_shifts_of_their_own(self, tmp_path):
        west, east = farm(20, 20), farm(20, 20, 1) + np.array([900, 0, 900, 0])
        moved = *(west + np.array([4, 0, 4, 0])), *(east + np.array([-3, 2, -3, 2]))
        dates = blocks((630, 1540), *west, *east), blocks((630, 1540), *moved)
        change = raftmap.measure_change(*save_dates(tmp_path, *dates, transform=TWO_METRES))
        assert (change.shift_m.east, change.shift_m.north) == pytest.approx((1, -2), abs=0.3)
        assert change.shift_variation_m == pytest.approx(np.hypot(7, 2), abs=0.3)
        assert (change.classes["raft"].gain_hectares, counts(change)) == (0, [0, 0, 800, 0, 0])

    def test_another_crs_and_pixel_size(self, tmp_path):
        pixels = blocks((200, 260), *farm())
        transform, *size = calculate_default_transform(EQUAL_AREA, 32649, 260, 200, 0, -400, 520, 0, resolution=1)
        warped, moved = np.full(size[::-1], 255, np.uint8), Affine.translation(-6, 3) @ TWO_METRES
        reproject(pixels, warped, moved, src_crs=EQUAL_AREA, dst_transform=transform, dst_crs=32649, dst_nodata=255)
        change = raftmap.measure_change(
            save_map(tmp_path / "a.tif", pixels, transform=TWO_METRES),
            save_map(tmp_path / "b.tif", warped, crs="EPSG:32649", transform=transform),
        )
        assert (change.shift_m.east, change.shift_m.north) == pytest.approx((-6, 3), abs=0.2)
        assert (change.classes["raft"].gain_hectares, counts(change)) == (0, [0, 0, 48, 0, 0])

    def test_without_georeferencing_and_the_tolerance_that_remains(self, tmp_path):
        swing = np.tile([[2, 0, 2, 0], [-2, 0, -2, 0]], (24, 1)) + np.array([0, 5, 0, 5])
        dates = blocks((200, 260), *farm()), blocks((200, 260), *(farm() + swing))
        maps = save_dates(tmp_path, *dates, crs=None, transform=None)
        change = raftmap.measure_change(*maps, pixel_size_m=2)
        assert (change.shift_m.east, change.shift_m.north) == pytest.approx((0, -10), abs=0.1)
        assert change.suggested_tolerance_m == 4
        assert raftmap.measure_change(*maps, pixel_size_m=2, tolerance_m=4).classes["raft"].gain_hectares == 0


USUAL = [(left, 30, left + 6, 36) for left in (0, 10, 20)]


@pytest.mark.usefixtures("many_seams")
@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        pytest.param([(2, 2, 8, 8)], [(2, 2, 4, 8), (5, 2, 8, 8)], [0, 0, 4, 0, 0], id="split"),
        pytest.param([(2, 2, 8, 8), (9, 2, 15, 8)], [(2, 2, 15, 8)], [0, 0, 5, 0, 0], id="merged"),
        pytest.param([(2, 2, 8, 8)], [(0, 0, 10, 10, 255)], [0, 0, 3, 1, 0], id="under cloud"),
        pytest.param([(2, 2, 8, 8)], [(2, 2, 8, 8), (0, 4, 10, 5, 255)], [0, 0, 3, 1, 0], id="cut by cloud"),
        pytest.param([], [(2, 2, 8, 8), (0, 0, 10, 4, 255)], [0, 0, 3, 1, 0], id="new at a cloud's edge"),
        pytest.param([(0, 0, 9, 2, 255)], [(0, 0, 9, 2, 255), (2, 2, 8, 8)], [1, 0, 3, 0, 0], id="new at the shore"),
        pytest.param([(4, 4, 5, 5)], [(2, 2, 8, 8)], [1, 1, 3, 0, 0], id="a speck where a raft comes"),
        pytest.param([(2, 2, 4, 4)], [(5, 2, 7, 4)], [0, 0, 4, 0, 0], id="swung within the tolerance"),
        pytest.param([(2, 2, 4, 4)], [(6, 2, 8, 4)], [1, 1, 3, 0, 0], id="beyond the tolerance"),
        pytest.param([(x, 9, x + 1, 10) for x in range(0, 24, 2)], [(2, 15, 8, 21)], [1, 0, 3, 0, 12], id="specks"),
    ],
)
def test_what_became_of_an_object_whichever_date_comes_first(tmp_path, before, after, expected):
    maps = save_dates(tmp_path, blocks((40, 30), *USUAL, *before), blocks((40, 30), *USUAL, *after))
    assert counts(raftmap.measure_change(*maps, tolerance_m=30)) == expected
    assert counts(raftmap.measure_change(*maps[::-1], tolerance_m=30)) == [expected[1], expected[0], *expected[2:]]


@pytest.mark.usefixtures("many_seams")
@settings(max_examples=12)
@given(class_arrays((0, 1, 1, 255), (13, 5)), class_arrays((0, 1, 1), (13, 5)), st.sampled_from([0, 200, 500]))
def test_one_minimum_size_gives_one_count_in_every_command(folder, first, second, min_area_m2):
    first[0, 0] = 0
    maps, options = save_dates(folder, first, second), {"min_area_m2": min_area_m2}
    series = raftmap.measure_series(maps, **options)
    change = raftmap.measure_change(*maps, **options).classes["raft"]
    for path, pixels, compared in zip(
        maps, (first, second), (change.before_hectares, change.after_hectares), strict=True
    ):
        labels, _ = ndimage.label(pixels == 1)
        labels[np.bincount(labels.ravel())[labels] * 100 < min_area_m2] = 0
        own, common = (
            ((np.count_nonzero(part) / 100), len(set(part[part > 0]))) for part in (labels, labels[first != 255])
        )
        area = raftmap.measure_area(path, count_objects=True, **options).classes["raft"]
        traced = raftmap.extract_polygons(path, folder / "p.csv", overwrite=True, **options).classes["raft"]
        date = series.dates[path.stem].classes["raft"]
        assert (area.hectares, area.objects, traced.hectares, traced.objects) == pytest.approx(own * 2)
        assert (date.own_hectares, date.own_objects, date.hectares, date.objects) == pytest.approx(own + common)
        assert compared == pytest.approx(common[0])


@pytest.fixture
def years(tmp_path):
    """Four dates. The rafts lie in one row, so their columns tell them apart."""
    kept, removed, new, missed, clouded = ((left, 2, left + 4, 6) for left in (0, 10, 20, 30, 40))
    pair, joined = [(50, 2, 52, 6), (53, 2, 55, 6)], (50, 2, 55, 6)
    dates = (
        [kept, removed, missed, clouded, joined],
        [kept, removed, clouded, *pair],
        [kept, new, missed, (38, 0, 46, 10, 255), *pair],
        [kept, new, missed, clouded, *pair],
    )
    return save_dates(tmp_path, *(blocks((10, 60), *own) for own in dates))


@pytest.mark.usefixtures("many_seams")
def test_the_ledger_has_a_row_for_each_raft(cli, tmp_path, years):
    zones = save_features(tmp_path / "z.gpkg", [box(0, 0, 23, 10)], name=["west"], holder=["=Li"])
    options = "--zones", zones, "--table", tmp_path / "t.csv", "--overwrite"
    result = cli("series", *years, "-o", tmp_path / "l.gpkg", *options, "--json").json
    shapes, fields, _ = load_features(tmp_path / "l.gpkg")
    rows = {name: own[np.argsort(fields["lon"])].tolist() for name, own in fields.items()}
    assert rows["status"] == ["kept", "removed", "new", "kept", "kept", "kept", "kept"]
    assert rows["first_seen"] == ["2011", "2011", "2013", *["2011"] * 4]
    assert rows["last_seen"] == ["2014", "2012", *["2014"] * 5]
    assert rows["dates_missed"] == [0, 0, 0, 1, 0, 0, 0]
    assert rows["area_m2_2011"] == [1600, 1600, 0, 1600, 1600, 1000, 1000]
    assert rows["area_m2_2013"] == pytest.approx([1600, 0, 1600, 1600, np.nan, 800, 800], nan_ok=True)
    assert (rows["holder"], rows["outside_share"]) == (["=Li"] * 3 + [""] * 4, [0, 0, 0.25, 1, 1, 1, 1])
    assert (rows["lon"][0], rows["lat"][0]) == pytest.approx((108.6 + 20 / 103_480, 21.7 - 40 / 110_725), abs=1e-6)
    assert box(0, 2, 4, 6).equals(shapes[fields["lon"].argmin()])

    rafts = [date["classes"]["raft"] for date in result["dates"].values()]
    assert [own["hectares"] for own in rafts] == pytest.approx([0.68, 0.48, 0.64, 0.64])
    assert [own["own_hectares"] for own in rafts] == pytest.approx([0.84, 0.64, 0.64, 0.8])
    assert [(own["objects"], own["tracked_objects"]) for own in rafts] == [(4, 5), (4, 5), (5, 5), (5, 5)]
    assert result["dates"]["2011"]["classes"]["background"]["hectares"] == pytest.approx(5.2 - 0.68)
    with (tmp_path / "t.csv").open(encoding="utf-8-sig") as file:
        assert ["2014", "west", "raft", "0.280000", "2", "2", "0.280000", "2"] in list(csv.reader(file))

    assert "all dates observed" in cli("series", *years[:3], "-o", tmp_path / "l.gpkg", *options).out
    earlier = load_features(tmp_path / "l.gpkg")[1]
    assert earlier["id"][np.argsort(earlier["lon"])].tolist() == rows["id"]
    assert len(set(rows["id"])) == 7


@pytest.mark.parametrize("name", ["l.geojson", "l.kml", "l.csv"])
def test_an_area_that_cloud_hid_is_empty_in_every_format(tmp_path, years, name):
    raftmap.measure_series(years, tmp_path / name)
    assert "nan" not in (tmp_path / name).read_text(encoding="utf-8").lower()


def test_dates_without_objects_and_with_their_own_numbering(tmp_path):
    maps = [
        save_map(tmp_path / "a.tif", blocks((8, 8))),
        save_map(tmp_path / "b.tif", blocks((8, 8), (1, 1, 3, 3, 2), (5, 5, 7, 7)), ["background", "cage", "raft"]),
        save_map(tmp_path / "c.tif", blocks((8, 6)), transform=TEN_METRES @ Affine.translation(4, 0)),
    ]
    series = raftmap.measure_series(maps, tmp_path / "l.gpkg")
    assert [(own["new"], own["temporary"]) for own in series.ledger.values()] == [(1, 0), (0, 1)]
    assert raftmap.measure_series([maps[0]] * 2, tmp_path / "none.gpkg").ledger["raft"]["kept"] == 0


def test_refusals(cli, tmp_path, years, monkeypatch):
    assert "two maps or more" in cli("series", years[0]).error
    assert ".gpkg" in cli("series", *years, "-o", tmp_path / "l.shp").error
    assert "all observed" in cli("series", *years, save_map(tmp_path / "x.tif", blocks((10, 60)) | 255)).error
    assert "give the earliest first" in raftmap.measure_series(years[::-1]).notes[0]
    monkeypatch.setattr(inventory, "MAX_OBJECTS", 3)
    assert "--min-area" in cli("series", *years, "-o", tmp_path / "l.gpkg").error
    change = raftmap.measure_change(*years[:2])
    assert (change.classes["raft"].kept_objects, change.classes["raft"].loss_hectares) == (None, pytest.approx(0.2))
    assert cli("report", *years, "-o", tmp_path / "r.html").status == 0
