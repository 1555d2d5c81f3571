import numpy as np
import pyproj
import pytest
import shapely
from affine import Affine
from sklearn import metrics

from raftmap.analysis.accuracy.assess import assess_map
from tests.analysis.maps import EQUAL_AREA, blocks, box, save_features, save_map

OLOFSSON_NAMES = ["deforestation", "gain", "forest", "non-forest"]
OLOFSSON_COUNTS = [[66, 0, 5, 4], [0, 55, 8, 12], [1, 0, 153, 11], [2, 1, 9, 313]]


def test_the_published_example_of_olofsson_to_the_hectare(cli, tmp_path):
    rows = [100, 75, 1600, 3225]
    pixels = np.repeat(np.arange(4, dtype=np.uint8), rows)[:, None].repeat(2000, axis=1)
    path = save_map(tmp_path / "map.tif", pixels, OLOFSSON_NAMES, transform=Affine(30, 0, 0, 0, -30, 0), compress="lzw")
    lines = ["x,y,truth"]
    for bottom, counts in zip(np.cumsum(rows), OLOFSSON_COUNTS, strict=True):
        lines += [
            f"{30 * i + 15},{15 - 30 * bottom},{name}" for i, name in enumerate(np.repeat(OLOFSSON_NAMES, counts))
        ]
    (tmp_path / "points.csv").write_text("\n".join(lines))
    result = cli("assess", path, tmp_path / "points.csv", "--label-field", "truth", "--json").json

    def column(key, digits):
        return [round(own[key], digits) for own in result["classes"].values()]

    assert column("hectares", 0) == [21_158, 11_686, 285_770, 581_386]
    assert column("hectares_ci95", 0) == [6_158, 3_756, 15_510, 16_282]
    assert column("users_accuracy", 4) == [0.88, 0.7333, 0.9273, 0.9631]
    assert column("producers_accuracy", 4) == [0.7487, 0.8472, 0.9345, 0.9616]
    assert column("users_accuracy_ci95", 4)[0] == round(1.96 * (0.88 * 0.12 / 74) ** 0.5, 4)
    assert (round(result["accuracy"], 4), round(result["accuracy_ci95"], 4)) == (0.9465, 0.0185)
    assert np.transpose(result["confusion"]).tolist() == OLOFSSON_COUNTS
    assert "stratified by map class" in result["notes"][0]
    assert "21,157.76 +/- 6,157.63" in cli("assess", path, tmp_path / "points.csv").out


@pytest.fixture
def quarter(tmp_path):
    """One hectare, of which the top quarter is mapped as raft."""
    return save_map(tmp_path / "map.tif", blocks((20, 5), (0, 0, 5, 5)))


POINTS = [(5.5, -5.5, "raft"), (15.5, -5.5, "background"), (5.5, -105.5, "background"), (15.5, -105.5, "background")]
CLEAN = "x,y,label\n" + "".join(f"{x},{y},{label}\n" for x, y, label in POINTS)
TO_DEGREES = pyproj.Transformer.from_crs(EQUAL_AREA, 4326, always_xy=True).transform


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "sep=;\n" + CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t").upper(),
        "Survey, 2019\n,,\n\n" + CLEAN.replace(",", " , ").replace("\n", "\n,,\n"),
        CLEAN.replace("background", "0").replace("raft", "1.0"),
        "Latitude,Longitude,label\n"
        + "".join("{1},{0},{2}\n".format(*TO_DEGREES(x, y), label) for x, y, label in POINTS),
        "X,Y,label\n" + "".join("{},{},{}\n".format(*TO_DEGREES(x, y), label) for x, y, label in POINTS),
        CLEAN + "25,-5,\n9000,9000,raft\n",
        CLEAN.replace("\n", "\r"),
    ],
    ids=[
        "clean",
        "Windows",
        "semicolons",
        "tabs",
        "title",
        "numbers",
        "degrees",
        "degrees as X and Y",
        "unusable points",
        "Macintosh",
    ],
)
def test_points_as_people_save_them(quarter, tmp_path, text):
    (tmp_path / "p.csv").write_bytes(text.encode())
    raft = assess_map(quarter, tmp_path / "p.csv").classes["raft"]
    assert (raft.hectares, raft.hectares_ci95, raft.users_accuracy) == pytest.approx((0.125, 1.96 * 0.125, 0.5))


def test_a_spreadsheets_unicode_text(quarter, tmp_path):
    (tmp_path / "p.txt").write_text(CLEAN.replace(",", "\t"), encoding="utf-16")
    assert assess_map(quarter, tmp_path / "p.txt").classes["raft"].hectares == pytest.approx(0.125)


@pytest.mark.parametrize(
    ("value", "raft", "water"), [(1, "raft", "background"), (255, "raft", "0"), (255, "1", "0"), (1, "255", "0")]
)
def test_labels_for_a_two_class_map_without_names(tmp_path, value, raft, water):
    path = save_map(tmp_path / "map.tif", blocks((20, 5), (0, 0, 5, 5, value)), names=None, nodata=None)
    (tmp_path / "p.csv").write_text(CLEAN.replace("raft", raft).replace("background", water))
    assert assess_map(path, tmp_path / "p.csv").classes[str(value)].hectares == pytest.approx(0.125)
    polygons = save_features(tmp_path / "t.gpkg", [box(0, 0, 5, 4), box(0, 10, 5, 20)], label=[raft, water])
    assert assess_map(path, polygons).confusion == [[75, 5], [0, 20]]


def test_labels_that_a_map_without_names_does_not_explain(cli, tmp_path):
    path = save_map(tmp_path / "map.tif", blocks((20, 5), (0, 0, 5, 5)), names=None)
    (tmp_path / "p.csv").write_text(CLEAN.replace("background", "water"))
    assert "use one of: 0, 1" in cli("assess", path, tmp_path / "p.csv").error
    (tmp_path / "p.csv").write_text(CLEAN.replace("background", "1").replace("raft", "2"))
    assert "2 is not a value of the map" in assess_map(path, tmp_path / "p.csv").notes[0]


def test_a_background_declared_nodata_is_refused(cli, quarter, tmp_path):
    clear = save_map(tmp_path / "clear.tif", blocks((20, 5), (0, 0, 5, 2)), names=None, nodata=0)
    (tmp_path / "p.csv").write_text(CLEAN.replace("raft", "1").replace("background", "0"))
    polygons = save_features(tmp_path / "t.gpkg", [box(0, 0, 5, 4)])
    for pair in [(quarter, clear), (clear, quarter), (clear, polygons), (clear, tmp_path / "p.csv")]:
        assert "clear.tif declares 0 as nodata" in cli("assess", *pair).error


def test_polygons_of_several_labels_are_all_rafts_only_if_each_says_so(cli, quarter, tmp_path):
    shapes = [box(0, 0, 5, 2), box(0, 2, 5, 4)]
    subtypes = save_features(tmp_path / "a.gpkg", shapes, label=["oyster raft", "Mussel Raft"])
    assert sum(assess_map(quarter, subtypes).confusion[1]) == 20
    mixed = save_features(tmp_path / "b.gpkg", shapes, label=["oyster raft", "open water"])
    assert "use one of: background, raft" in cli("assess", quarter, mixed).error


def test_what_the_interval_cannot_see_is_said(quarter, tmp_path):
    (tmp_path / "p.csv").write_text(CLEAN + "25,-5,\n9000,9000,raft\n")
    notes = " ".join(assess_map(quarter, tmp_path / "p.csv").notes)
    assert all(part in notes for part in ("1 points have no label", "1 points lie off", "rough", "up to 0.5823 ha"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("raft", "rafts"), "'rafts' is not a class"),
        (CLEAN.replace("15.5,-5.5", "15.5,n/a"), "line 3: y is 'n/a'"),
        (CLEAN.replace(".", ","), "line 2: there are more values than columns"),
        (CLEAN.replace("15.5,-5.5,background\n", ""), "1 labelled points in the stratum 'raft'"),
        (CLEAN.replace("x,y", "a,b"), "name them lon and lat"),
        (CLEAN.replace("label", "kind"), "--label-field"),
        (CLEAN.replace("label", "label,class"), "label or class could hold"),
        (CLEAN.replace("raft", "蚝排"), "--encoding gbk"),
        (CLEAN.replace("-", ""), "does not overlap"),
    ],
)
def test_points_that_cannot_be_used(cli, quarter, tmp_path, text, cause):
    (tmp_path / "p.csv").write_bytes(text.encode("gbk"))
    assert cause in cli("assess", quarter, tmp_path / "p.csv").error


@pytest.mark.usefixtures("many_seams")
class TestCompleteReference:
    def test_raster_agrees_with_scikit_learn(self, cli, tmp_path):
        random = np.random.default_rng(0)
        truth = random.choice(np.uint8([0, 0, 0, 1, 2, 255]), (30, 20))
        mapped = np.where(random.random(truth.shape) < 0.4, random.choice(np.uint8([0, 1, 1, 255]), truth.shape), truth)
        path = save_map(tmp_path / "map.tif", mapped, ["background", "raft", "cage"])
        reference = save_map(tmp_path / "truth.tif", truth, names=None, crs=None, transform=None, nodata=None)
        result = cli("assess", path, reference, "--json").json
        pairs = [own[(truth != 255) & (mapped != 255)] for own in (truth, mapped)]
        assert result["confusion"] == metrics.confusion_matrix(*pairs).tolist()
        assert result["kappa"] == pytest.approx(metrics.cohen_kappa_score(*pairs))
        scores = {"users_accuracy": metrics.precision_score, "producers_accuracy": metrics.recall_score}
        for key, score in {**scores, "iou": metrics.jaccard_score}.items():
            assert [own[key] for own in result["classes"].values()] == pytest.approx(score(*pairs, average=None))

    def test_objects_found_missed_merged_and_split(self, cli, tmp_path):
        exact, pair, halves, grazed, false = (
            (0, 0, 3, 6),
            (5, 0, 12, 6),
            (14, 0, 17, 9),
            (0, 10, 1, 11),
            (20, 20, 22, 22),
        )
        pixels = blocks((30, 30), exact, pair, halves, (14, 4, 17, 5, 0), grazed, false, (25, 0, 30, 30, 255))
        truth = [box(*exact), box(5, 0, 8, 6), box(9, 0, 12, 6), box(*halves), box(0, 10, 4, 14), box(26, 0, 28, 2)]
        reference = save_features(tmp_path / "truth.gpkg", truth, label=["square"] * 6)
        result = cli("assess", save_map(tmp_path / "map.tif", pixels), reference, "--json").json
        expected = {"reference": 5, "found": 4, "missed": 1, "merged": 2, "split": 1, "mapped": 6, "false_alarms": 1}
        assert result["objects"] == {"raft": expected}
        assert result["confusion"] == [[643, 10], [18, 79]]
        assert "Every polygon is taken as 'raft'" in result["notes"][0]

    def test_later_polygons_win_and_aoi_limits_the_comparison(self, tmp_path):
        path = save_map(tmp_path / "map.tif", blocks((10, 10), (0, 0, 4, 4), (8, 8, 10, 10)))
        reference = save_features(tmp_path / "t.gpkg", [box(0, 0, 4, 4), box(0, 0, 1, 4)], label=["raft", "background"])
        result = assess_map(path, reference, aoi=save_features(tmp_path / "aoi.gpkg", [box(0, 0, 5, 5)]))
        assert result.confusion == [[9, 4], [0, 12]]

    def test_outside_is_the_one_undrawn_class_of_a_map_numbered_from_1(self, tmp_path):
        path = save_map(tmp_path / "map.tif", blocks((10, 10), (0, 0, 4, 4)) + 1, names=None)
        result = assess_map(path, save_features(tmp_path / "t.gpkg", [box(0, 0, 4, 5)], label=[2]))
        assert result.confusion == [[80, 0], [4, 16]]

    def test_mixed_shapes_are_refused(self, cli, quarter, tmp_path):
        reference = save_features(tmp_path / "t.gpkg", [box(0, 0, 1, 1), shapely.Point(5, -5)])
        assert "only points or only polygons" in cli("assess", quarter, reference).error
