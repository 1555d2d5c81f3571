"""Error-adjusted figures by zone and for change, and points that could not be told."""

import numpy as np
import pytest
import shapely
from scipy.ndimage import binary_dilation

import raftmap
from raftmap.analysis.accuracy.estimates import StratifiedSample
from tests.analysis.maps import NAMES, blocks, box, load_features, save_features, save_map

MAPPED = blocks((40, 60), (5, 5, 15, 25), (35, 10, 55, 30))
TRUTH = blocks((40, 60), (5, 5, 20, 25), (35, 10, 50, 30))
CHANGES = np.array(["background", "raft gain", "raft loss", "raft"])


@pytest.fixture
def zones(tmp_path):
    return save_features(tmp_path / "z.gpkg", [box(0, 0, 30, 40), box(30, 0, 60, 40)], name=["west", "east"])


def labelled(path, labels, **options):
    """A sample of the map with these labels, and its rows and columns."""
    raftmap.draw_sample(path, drawn := path.with_suffix(".gpkg"), overwrite=True, **options)
    points, fields, _ = load_features(drawn)
    x, y = shapely.get_coordinates(points).T
    where = (-y // 10).astype(int), (x // 10).astype(int)
    return save_features(path.with_suffix(".shp"), points, label=labels[where].tolist(), design=fields["design"]), where


def test_a_sample_by_zone_gives_each_zone_the_textbook_estimate(cli, tmp_path, zones):
    path = save_map(tmp_path / "map.tif", MAPPED)
    points, where = labelled(path, np.array(NAMES)[TRUTH], zones=zones, buffer_m=0)
    result = cli("assess", path, points, "--zones", zones, "--json").json
    in_east = np.indices(MAPPED.shape)[1] >= 30
    for name, inside, true in (("west", ~in_east, 3), ("east", in_east, 3)):
        strata = [inside & (value == MAPPED) for value in (0, 1)]
        found = result["zones"][name]["raft"]
        assert found["hectares"] == pytest.approx(
            sum(own.sum() / 100 * TRUTH[where][own[where]].mean() for own in strata)
        )
        assert abs(found["hectares"] - true) < found["hectares_ci95"] < 0.4
        assert found["mapped_hectares"] == pytest.approx(MAPPED[inside].sum() / 100)
    assert "same --zones" in cli("assess", path, points).error
    other = save_features(tmp_path / "o.gpkg", [box(0, 0, 20, 40), box(20, 0, 60, 40)], name=["west", "east"])
    assert "with these zones" in cli("assess", path, points, "--zones", other).error
    assert "west" in cli("assess", path, points, "--zones", zones).out
    assert cli("report", path, "-o", tmp_path / "r.html", "--zones", zones, "--reference", points).status == 0


def test_zones_of_an_ordinary_sample_add_up_and_a_small_one_gets_no_figure(tmp_path, zones):
    path = save_map(tmp_path / "map.tif", MAPPED)
    points, _ = labelled(path, np.array(NAMES)[TRUTH])
    result = raftmap.assess_map(path, points, zones=zones)
    assert sum(own["raft"].hectares for own in result.zones.values()) == pytest.approx(result.classes["raft"].hectares)
    small = raftmap.assess_map(path, points, zones=save_features(tmp_path / "s.gpkg", [box(5, 5, 9, 9)], name=["a"]))
    assert (small.zones["a"]["raft"].hectares, small.zones["a"]["raft"].mapped_hectares) == (None, pytest.approx(0.16))
    assert "no error-adjusted figure" in small.notes[-1]


def test_net_change_has_an_interval_of_its_own_and_no_point_is_on_moved(cli, tmp_path, zones):
    maps = save_map(tmp_path / "a.tif", MAPPED), save_map(tmp_path / "b.tif", TRUTH)
    raftmap.measure_change(*maps, path := tmp_path / "change.tif", tolerance_m=10)
    later = blocks((40, 60), (5, 5, 18, 25), (35, 10, 50, 34))
    points, where = labelled(path, CHANGES[2 * MAPPED + later], buffer_m=0, count=300)
    moved = (MAPPED != TRUTH) & binary_dilation(MAPPED & TRUTH)
    assert (len(where[0]), moved[where].sum()) == (300, 0)
    result = raftmap.assess_map(path, points, zones=zones)
    net, strata = (later - MAPPED.astype(int))[where], [~moved & (own == 2 * MAPPED + TRUTH) for own in range(4)]
    hectares = sum(own.sum() / 100 * net[own[where]].mean() for own in strata)
    variance = sum((own.sum() / 100) ** 2 * net[own[where]].var(ddof=1) / own[where].sum() for own in strata)
    raft = result.change["raft"]
    assert (raft.net.hectares, raft.net.hectares_ci95) == pytest.approx((hectares, 1.96 * variance**0.5))
    assert raft.gain.hectares - raft.loss.hectares == pytest.approx(hectares)
    assert sum(own["raft"].net.hectares for own in result.zone_change.values()) == pytest.approx(hectares)
    assert any("0.4000 ha of 'moved'" in note for note in result.notes)
    assert "net (95%)" in cli("assess", path, points).out
    command = "report", *maps, "-o", tmp_path / "r.html", "--change-reference", points
    assert "--tolerance" in cli(*command).error
    assert cli(*command, "--tolerance", 10, "--json").json["change_assessment"]["change"]["raft"]["net"][
        "hectares"
    ] == pytest.approx(hectares)


def test_points_that_cannot_be_told_are_counted_with_what_they_could_hide(tmp_path):
    path = save_map(tmp_path / "map.tif", blocks((10, 10), (0, 0, 10, 2)))
    labels = ["raft"] * 3 + ["Cannot tell"] + ["background"] * 7 + ["raft", "cannot tell", "cannot tell"]
    places = [(5 + 10 * at, -5) for at in range(4)] + [(5 + 10 * at, -55) for at in range(10)]
    result = raftmap.assess_map(
        path, save_features(tmp_path / "p.gpkg", shapely.points(places), label=labels), buffer_m=0
    )
    raft = result.classes["raft"]
    assert (result.cannot_tell_points, raft.hectares) == (3, pytest.approx(0.2 + 0.8 / 8))
    assert raft.hectares_range == pytest.approx((0.2 * 3 / 4 + 0.8 / 10, 0.2 + 0.8 * 3 / 10))
    assert any("21.00% of the ground" in note and "0.2300 to 0.4400 ha" in note for note in result.notes)


@pytest.mark.parametrize("signed", [False, True])
def test_a_zones_interval_holds_the_truth_95_times_in_100(signed):
    random, areas, points = np.random.default_rng(0), np.array([0.6, 0.2, 0.2]), [400, 300, 300]
    stratum, up, down = np.repeat(range(3), points), np.array([0.02, 0.9, 0.1]), np.array([0.02, 0.02, 0.1]) * signed
    sample, covered = StratifiedSample(stratum, areas), 0
    for _ in range(2000):
        lot = random.random(1000)
        values = (lot < up[stratum]).astype(float) - (lot > 1 - down[stratum])
        estimate, half_width = sample.part(values, random.random(1000) < 0.4, 0.4 * areas, signed=signed)
        covered += abs(estimate - 0.4 * areas @ (up - down)) <= half_width
    assert 0.93 <= covered / 2000 <= 0.97
