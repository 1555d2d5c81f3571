import http.client
import io
import json
import shutil
from urllib.parse import urlsplit

import numpy as np
import pytest
import shapely
from affine import Affine
from PIL import Image

import raftmap
from tests import coast
from tests.analysis.maps import EQUAL_AREA, TEN_METRES, blocks, box, load_features, save_features, save_map
from tests.geo.products.test_products import write_sentinel
from tests.review import browser as page
from tests.scenes import write_raster

TRUTH = blocks((60, 80), (10, 10, 30, 30), (50, 35, 70, 50))
MAPPED = blocks((60, 80), (14, 10, 36, 30), (50, 35, 70, 45))
NAMES = ("background", '<b>筏 & "raft"')
WATER, RAFT = (30, 60, 90), (200, 170, 130)


@pytest.fixture
def image(tmp_path):
    pixels = np.array([WATER, RAFT], np.uint8)[TRUTH]
    return write_raster(tmp_path / "bay.tif", pixels, crs=EQUAL_AREA, transform=TEN_METRES)


def sample(tmp_path, suffix=".gpkg", count=18):
    return raftmap.draw_sample(
        save_map(tmp_path / "map.tif", MAPPED, NAMES), tmp_path / f"p{suffix}", count=count
    ).output


def labels(points):
    return [label or "" for label in load_features(points)[1]["label"]]


def ask(url, path, label=None, **headers):
    """The status and body of a request to the review's own server."""
    address = urlsplit(url)
    connection = http.client.HTTPConnection(address.netloc, timeout=30)
    body = None if label is None else json.dumps({"label": label})
    path = path if path.startswith("/") else address.path + path
    connection.request("POST" if body else "GET", path, body, {"Content-Type": "application/json"} | headers)
    with connection.getresponse() as response:
        return response.status, response.read()


@pytest.mark.skipif(not (page.CHROMIUM and page.DRIVER), reason="Chromium and chromedriver are not on the PATH")
def test_points_are_labelled_by_keyboard_and_no_answer_is_lost_when_the_server_is_killed(image, tmp_path):
    points = sample(tmp_path)
    shapes, fields, crs = load_features(points)
    x, y = shapely.get_coordinates(shapes).T
    true = [NAMES[value] for value in TRUTH[(-y // 10).astype(int), (x // 10).astype(int)]]

    def label_by_eye(numbers):
        for number in numbers:
            page.wait_for_point(browser, number)
            red = "document.querySelector('canvas').getContext('2d').getImageData(256, 256, 1, 1).data[0]"
            page.press(browser, "2" if page.wait_for(browser, red) == RAFT[0] else "1")

    server, started = page.start_review(points, "--image", image)
    try:
        with page.start_browser() as browser:
            browser.get(started["url"])
            label_by_eye(range(1, 8))
            page.wait_for_point(browser, 8)
            page.press(browser, "0")
            page.wait_for_point(browser, 9)
            assert labels(points)[7] == "cannot tell"
            page.press(browser, "u")
            page.wait_for_point(browser, 8)
            assert browser.find_element("id", "answers").text.count(NAMES[1]) == 1
            server.kill()
            server.communicate()
            page.press(browser, "1")
            page.wait_for(browser, "message.textContent.includes('not saved')")
            assert labels(points) == true[:7] + [""] * 11

            server, started = page.start_review(points, "--image", image)
            assert started["labelled"] == 7
            browser.get(started["url"])
            label_by_eye(range(8, 19))
            page.wait_for(browser, "message.textContent.startsWith('Every point')")
            loaded = page.wait_for(browser, "performance.getEntriesByType('resource').map(entry => entry.name)")
            assert all(name.startswith(started["url"]) for name in loaded)
            browser.find_element("id", "finish").click()
            assert server.wait(60) == 0
    finally:
        server.kill()
        server.communicate()

    assert labels(points) == true
    from_file = save_features(tmp_path / "typed.gpkg", shapes, crs, **fields | {"label": true})
    reviewed, typed = (raftmap.assess_map(tmp_path / "map.tif", file).classes for file in (points, from_file))
    assert reviewed == typed
    assert reviewed[NAMES[1]].hectares != reviewed[NAMES[1]].mapped_hectares


def test_a_request_without_the_token_or_from_another_origin_changes_nothing(image, tmp_path):
    points = sample(tmp_path)
    before = points.read_bytes()
    with raftmap.review_points(points, image, browser=False) as review:
        url, port = review.url, urlsplit(review.url).port
        assert urlsplit(url).hostname == "127.0.0.1"
        for path in ("/label/0", "/wrong/label/0", "//label/0", "/%C3%A9/label/0"):
            assert ask(url, path, "background")[0] == 403
        assert ask(url, "/")[0] == 403
        for origin in ("https://example.org", "null", f"http://127.0.0.1:{port + 1}"):
            assert ask(url, "label/0", "background", Origin=origin)[0] == 403
            assert ask(url, "finish", "", Origin=origin)[0] == 403
        assert ask(url, "label/0", "background", Host="example.org", Origin="http://example.org")[0] == 400
        assert ask(url, "label/0", "background", **{"Content-Type": "text/plain"})[0] == 415
        assert ask(url, "label/0", "boat")[0] == ask(url, "label/18", "background")[0] == 409
        assert points.read_bytes() == before
        assert ask(url, "label/0", "background", Origin=f"http://127.0.0.1:{port}")[0] == 200
    assert labels(points)[0] == "background"


@pytest.mark.parametrize("suffix", [".gpkg", ".geojson", ".shp"])
def test_only_the_label_changes_and_never_that_of_another_sample(image, tmp_path, suffix):
    points = sample(tmp_path, suffix)
    shapes, fields, _ = load_features(points)
    with raftmap.review_points(points, image, browser=False) as review:
        assert json.loads(ask(review.url, "sample")[1])["classes"] == list(NAMES)
        for point, label in ((2, "cannot tell"), (2, NAMES[1]), (5, "cannot tell"), (0, "background"), (0, "")):
            assert ask(review.url, f"label/{point}", label)[0] == 200
        assert (review.to_json()["labelled"], review.to_json()["cannot_tell"]) == (2, 1)
        assert labels(points) == ["", "", NAMES[1], "", "", "cannot tell"] + [""] * 12
        after = load_features(points)
        assert (after[0] == shapes).all()
        assert all((after[1][name] == fields[name]).all() for name in ("point", "design", "pixel"))
        with pytest.raises(raftmap.RaftmapError, match="another run"):
            raftmap.review_points(points, image, browser=False)

        other = raftmap.draw_sample(tmp_path / "map.tif", tmp_path / "other" / points.name, count=18, seed=1).output
        shutil.copytree(other.parent, tmp_path, dirs_exist_ok=True)
        assert b"other points" in ask(review.url, "label/3", "background")[1]
        assert not any(labels(points))


def test_both_dates_show_the_same_ground_with_the_point_in_the_middle(image, tmp_path):
    finer = np.array([WATER, RAFT], np.uint8)[TRUTH].repeat(2, axis=0).repeat(2, axis=1)[4:, 6:]
    later = write_raster(tmp_path / "later.tif", finer, crs=EQUAL_AREA, transform=Affine(5, 0, 30, 0, -5, -20))
    points = save_features(tmp_path / "p.gpkg", [shapely.Point(105, -125)], label=[""])
    classes = ["background", "raft", "raft gain"]
    with pytest.raises(raftmap.RaftmapError, match="give both dates"):
        raftmap.review_points(points, image, classes=classes)
    with raftmap.review_points(points, image, later, classes=classes, browser=False) as review:
        first, second, wide = (
            np.asarray(Image.open(io.BytesIO(ask(review.url, f"picture/0/{view}")[1])))
            for view in ("0/8", "1/8", "0/1024")
        )
    # Eight pixels of 64: the raft begins half a pixel left of the point, and two and a half above it.
    expected = np.array([WATER, RAFT], np.uint8)[blocks((512, 512), (224, 96, 512, 512))]
    assert (first == expected).all() and (second == expected).all()
    assert tuple(wide[260, 260]) == RAFT and len(set(wide[0, 0])) == 1


def picture(points, image, **options):
    """The colour in the middle of the first point's close view."""
    with raftmap.review_points(points, image, classes=["water", "raft"], browser=False, **options) as review:
        return tuple(np.asarray(Image.open(io.BytesIO(ask(review.url, "picture/0/0/8")[1])))[256, 256] // 128)


def test_products_and_band_files_are_shown_in_true_colour_or_in_the_bands_that_are_named(tmp_path):
    # Rafts are darker than water in blue, and brighter in red and near-infrared. This one is flagged as cloud.
    place = shapely.Point(coast.GRID["transform"] @ (120.5, 50.5))
    points = save_features(tmp_path / "p.gpkg", [place], coast.GRID["crs"], label=[""])
    for band, name in enumerate(coast.NAMES[:4]):
        coast.write_band(tmp_path / "bands" / f"{name}.tif", coast.VALUES[..., band])
    stack = coast.write_stack(tmp_path / "stack.tif")
    for image in (write_sentinel(tmp_path / "product"), tmp_path / "bands", stack):
        assert picture(points, image)[::2] == (1, 0)
        assert picture(points, image, bands=["blue", "B08", "red"]) == (0, 1, 1)
    with pytest.raises(raftmap.RaftmapError, match="one band or three"):
        picture(points, stack, bands=[1, 2])


def test_a_sample_of_change_by_zone_is_labelled_and_assessed(image, tmp_path):
    before, after = save_map(tmp_path / "a.tif", TRUTH * 0), save_map(tmp_path / "b.tif", TRUTH)
    change = raftmap.measure_change(before, after, tmp_path / "change.tif")
    zones = {"west": box(0, 0, 40, 60), "east": box(40, 0, 80, 60)}
    points = raftmap.draw_sample(change, tmp_path / "p.gpkg", count=130, zones=zones)
    x, y = shapely.get_coordinates(load_features(points.output)[0]).T
    with raftmap.review_points(points, image, image, browser=False) as review:
        classes = json.loads(ask(review.url, "sample")[1])["classes"]
        assert classes == ["background", "raft", "raft gain", "raft loss"]
        for point, value in enumerate(TRUTH[(-y // 10).astype(int), (x // 10).astype(int)]):
            assert ask(review.url, f"label/{point}", classes[2 * value] if point else "cannot tell")[0] == 200
    result = raftmap.assess_map(change, review, zones=zones)
    gains = {row["zone"]: row["gain.hectares"] for row in result.rows("zone_change")}
    assert gains == pytest.approx({"west": 4, "east": 3})
    assert result.cannot_tell_points == 1 and any("with none or all of them" in note for note in result.notes)


def test_refusals(image, tmp_path, cli):
    points = sample(tmp_path)
    raftmap.measure_change(tmp_path / "map.tif", tmp_path / "map.tif", mapped := tmp_path / "change.tif")
    assert "labelled blind" in cli("review", points, "--image", mapped).error
    assert "does not exist" in cli("review", tmp_path / "none.gpkg", "--image", image).error
    assert "only to a .gpkg" in cli("review", image, "--image", image).error
    bare = save_features(tmp_path / "bare.gpkg", [shapely.Point(5, -5)], label=[""], truth=[1])
    assert "--class" in cli("review", bare, "--image", image, "--label-field", "label").error
    assert "does not hold text" in cli("review", bare, "--image", image, "--label-field", "truth").error
    with raftmap.review_points(bare, image, classes=["a", "b"], label_field="label", browser=False) as review:
        assert "choose another" in cli("review", points, "--image", image, "--port", urlsplit(review.url).port).error
