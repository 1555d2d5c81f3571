import numpy as np
import pytest
import shapely
from affine import Affine
from scipy.ndimage import distance_transform_edt

from raftmap.analysis.accuracy.assess import assess_map
from raftmap.analysis.accuracy.estimates import StratifiedSample
from raftmap.analysis.accuracy.sampling import draw_sample
from raftmap.analysis.change import measure_change
from tests.analysis.maps import NAMES, blocks, load_features, save_features, save_map

pytestmark = pytest.mark.usefixtures("many_seams")
MAPPED = blocks((40, 50), (5, 5, 15, 15), (30, 20, 36, 30), (45, 0, 50, 40, 255))
TRUTH = blocks((40, 50), (5, 5, 17, 15), (30, 20, 35, 30), (5, 30, 10, 36))
STRATA = np.where(MAPPED == 0, np.where(distance_transform_edt(MAPPED != 1) <= 2, 2, 0), MAPPED)


def pixels_of(points):
    x, y = shapely.get_coordinates(points).T
    return (-y // 10).astype(int), (x // 10).astype(int)


@pytest.fixture
def labelled(tmp_path):
    """A map, its sample labelled from the truth and exported as CSV, and the sample's pixels."""
    path = save_map(tmp_path / "map.tif", MAPPED)
    draw_sample(path, tmp_path / "s.gpkg", count=300)
    points, fields, _ = load_features(tmp_path / "s.gpkg")
    rows = zip(points, TRUTH[pixels_of(points)], fields["design"], strict=True)
    lines = [f"{point.x},{point.y},{NAMES[value]},{design}\n" for point, value, design in rows]
    (tmp_path / "s.csv").write_text("X,Y,label,design\n" + "".join(lines))
    return path, tmp_path / "s.csv", pixels_of(points)


def test_sample_is_seeded_blind_and_stratified(cli, tmp_path):
    path = save_map(tmp_path / "map.tif", MAPPED)
    drawn = []
    for seed in (1, 2, 1):
        options = ["--count", 300, "--seed", seed, "--overwrite", "--json"]
        result = cli("sample", path, "-o", tmp_path / "s.gpkg", *options).json
        points, fields, _ = load_features(tmp_path / "s.gpkg")
        drawn.append(shapely.to_wkt(points).tolist())
    assert drawn[0] == drawn[2] != drawn[1]
    assert len(set(drawn[0])) == 300
    strata = STRATA[pixels_of(points)]
    sizes = [(own["pixels"], own["points"]) for own in result["strata"].values()]
    assert sizes == [((index == STRATA).sum(), (strata == index).sum()) for index in range(3)]
    assert set(strata[:30]) == {0, 1, 2}
    assert {name: len(set(values)) for name, values in fields.items()} == {
        "point": 300,
        "label": 1,
        "design": 1,
        "pixel": 300,
    }
    assert "is empty" in cli("assess", path, tmp_path / "s.gpkg").error


def test_points_fall_by_ground_area_not_by_pixel(tmp_path):
    """Half of a hemisphere lies south of 30 degrees, but only a third of its rows do."""
    grid = {"crs": "EPSG:4326", "transform": Affine(0.1, 0, 0, 0, -3, 90)}
    draw_sample(
        save_map(tmp_path / "map.tif", np.zeros((30, 1000), np.uint8), **grid), tmp_path / "s.geojson", buffer_m=0
    )
    assert (shapely.get_y(load_features(tmp_path / "s.geojson")[0]) < 30).mean() == pytest.approx(0.5, abs=0.05)


def test_assess_finds_the_strata_again_after_export_to_csv(labelled):
    path, table, where = labelled
    area = variance = 0
    for index in range(3):
        hectares, is_raft = (index == STRATA).sum() / 100, TRUTH[where][STRATA[where] == index]
        area += hectares * is_raft.mean()
        variance += hectares**2 * is_raft.var(ddof=1) / len(is_raft)
    result = assess_map(path, table)
    raft = result.classes["raft"]
    assert (raft.hectares, raft.hectares_ci95, raft.mapped_hectares) == pytest.approx((area, 1.96 * variance**0.5, 1.6))
    assert result.notes == []


def test_a_sample_scores_another_map_only_with_its_own_weights(cli, labelled, tmp_path):
    path, table, _ = labelled
    perfect = save_map(tmp_path / "other.tif", np.where(MAPPED == 255, MAPPED, TRUTH))
    assert "--sampled-map" in cli("assess", perfect, table).error
    result = assess_map(perfect, table, sampled_map=path)
    assert result.accuracy == pytest.approx(1)
    assert result.classes["raft"].hectares == pytest.approx(assess_map(path, table).classes["raft"].hectares)
    assert "same pixels" in cli("assess", save_map(tmp_path / "wider.tif", TRUTH), table, "--sampled-map", path).error


def test_added_points_are_refused(cli, labelled):
    path, table, _ = labelled
    table.write_text(table.read_text() + "55,-55,raft,\n")
    assert "some were added" in cli("assess", path, table).error


def test_a_change_map_can_be_sampled_and_assessed(tmp_path):
    dates = [save_map(tmp_path / f"{date}.tif", own) for date, own in enumerate((MAPPED, TRUTH))]
    change = measure_change(*dates, tmp_path / "change.tif")
    draw_sample(tmp_path / "change.tif", tmp_path / "s.gpkg", count=200)
    points, fields, _ = load_features(tmp_path / "s.gpkg")
    labels = np.array(["background", "raft gain", "raft loss", "raft"])[(2 * MAPPED + TRUTH)[pixels_of(points)]]
    reference = save_features(tmp_path / "done.gpkg", points, label=labels.tolist(), design=fields["design"])
    result = assess_map(tmp_path / "change.tif", reference)
    assert result.classes["raft gain"].hectares == pytest.approx(change.classes["raft"].gain_hectares)


def test_intervals_cover_the_truth_95_times_in_100():
    random, areas, points = np.random.default_rng(0), np.array([0.83, 0.05, 0.12]), [560, 170, 270]
    stratum, raft_share = np.repeat(range(3), points), np.array([0.008, 0.9, 0.04])
    sample = StratifiedSample(stratum, areas)
    estimates = np.array([sample.mean(random.random(1000) < raft_share[stratum]) for _ in range(5000)])
    assert 0.92 <= (np.abs(estimates[:, 0] - areas @ raft_share) <= estimates[:, 1]).mean() <= 0.97


def test_labelled_points_are_never_replaced(cli, labelled, tmp_path):
    command = "sample", labelled[0], "-o", (points := tmp_path / "mine.geojson"), "--count", 20, "--overwrite"
    assert [cli(*command).status, cli(*command).status] == [0, 0]
    points.write_text(work := points.read_text().replace('"label": ""', '"label": "raft"', 1))
    assert "not as raftmap wrote it" in cli(*command).error
    assert points.read_text() == work
