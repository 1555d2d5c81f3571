import base64
import html
import io
import json
import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
import rasterio
from affine import Affine
from PIL import Image

from raftmap.analysis import wording
from raftmap.analysis.report import figures
from raftmap.analysis.report.report import write_report
from tests.analysis.maps import blocks, box, save_features, save_map

HOSTILE = "<script>alert(1)</script>"
BEFORE = blocks((60, 80), (10, 10, 20, 30), (70, 0, 80, 60, 255))
AFTER = blocks((60, 80), (10, 10, 20, 30), (40, 40, 60, 45))


@pytest.fixture
def inputs(tmp_path):
    provenance = {"RAFTMAP_PROVENANCE": json.dumps({"model": {"name": HOSTILE}, "inputs": [{"file": "bay.tif"}]})}
    save_map(tmp_path / "2011.tif", BEFORE)
    save_map(tmp_path / "2019.tif", AFTER, tags=provenance)
    image = np.kron(AFTER, np.full((3, 2, 2), 900, np.uint16)) + 100
    save_map(tmp_path / "bay.tif", image[:, 10:], names=None, nodata=None, transform=Affine(5, 0, 0, 0, -5, -50))
    save_features(tmp_path / "zones.gpkg", [box(0, 0, 30, 60), box(30, 0, 50, 60)], name=["钦南区", HOSTILE])
    return tmp_path


def write_full_report(folder):
    write_report(
        folder / "2011.tif", folder / "r.html", later_map=folder / "2019.tif", image=folder / "bay.tif",
        zones=folder / "zones.gpkg", reference=folder / "2019.tif", tolerance_m=10, title=HOSTILE,
    )  # fmt: skip
    return (folder / "r.html").read_text(encoding="utf-8")


def pictures(page):
    return [Image.open(io.BytesIO(base64.b64decode(data))) for data in re.findall(r'base64,([^"]+)"', page)]


def test_report_holds_the_figures_and_needs_nothing_else(inputs):
    page = write_full_report(inputs)
    text = " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())
    for expected in (
        "raft, 2011 2.00 ha mapped", "raft, 2019 3.00 ha mapped", "+1.00 ha +50.00%", "钦南区 raft 200 2.00",
        f"{HOSTILE} raft 50 0.5000", "Overall accuracy is 100.00%", "not checked against a reference",
        f"model / name {HOSTILE}", "inputs / 1 / file bay.tif",
    ):  # fmt: skip
        assert expected in text
    assert HOSTILE not in page
    assert all(link.startswith(("data:", "#")) for link in re.findall(r'(?:href|src)="([^"]*)', page))


def test_overlays_lie_on_the_imagery(inputs):
    imagery, before, after, change, _ = pictures(write_full_report(inputs))
    assert ((np.array(imagery.convert("L")) > 128) == (AFTER == 1)).all()
    assert ((np.array(before.convert("RGBA"))[..., 3] > 0) == (BEFORE > 0)).all()
    assert ((np.array(after.convert("RGBA"))[..., 3] > 0) == (AFTER > 0)).all()
    assert change.convert("RGB").getpixel((45, 42)) == (0, 200, 255)


def test_imagery_is_shown_in_true_colour_whatever_the_order_of_its_bands(inputs):
    blue_first = np.stack([0 * AFTER, 0 * AFTER, 200 * (AFTER == 1)]).astype(np.uint8) + 20
    with rasterio.open(save_map(inputs / "bgr.tif", blue_first, names=None, nodata=None), "r+") as raster:
        raster.descriptions = "B02", "B03", "B04"
    write_report(inputs / "2019.tif", inputs / "r.html", image=inputs / "bgr.tif")
    shown = pictures((inputs / "r.html").read_text(encoding="utf-8"))[0].getpixel((15, 20))
    assert shown == pytest.approx((220, 20, 20), abs=30)


def test_a_large_map_gets_an_overview_and_close_ups_of_its_densest_places(tmp_path, monkeypatch):
    monkeypatch.setattr(figures, "OVERVIEW_PX", 100)
    monkeypatch.setattr(figures, "MAX_CLOSE_UPS", 1)
    pixels = blocks((1100, 2200), (0, 0, 40, 40), (2100, 1030, 2200, 1100))
    image = save_map(tmp_path / "grey.tif", pixels * 200, names=None)
    write_report(save_map(tmp_path / "map.tif", pixels), tmp_path / "r.html", image=image)
    _, overview, imagery, close_up, _ = pictures((tmp_path / "r.html").read_text(encoding="utf-8"))
    assert overview.size == (100, 50)
    assert np.array_equal(close_up, pixels[1024:, 2048:])
    assert np.array_equal(np.array(imagery.convert("L")) > 100, close_up)


def test_each_of_several_dates_has_its_own_imagery_and_bar(cli, inputs):
    middle = save_map(inputs / "2015.tif", blocks((60, 80), (10, 10, 20, 20), (60, 0, 62, 5)))
    dates = [inputs / "2011.tif", middle, inputs / "2019.tif"]
    greys = [save_map(inputs / f"{own}.tif", np.full((60, 80), own, np.uint8), None) for own in (50, 100, 150)]
    command = "report", *dates, "-o", inputs / "r.html", "--zones", inputs / "zones.gpkg"
    images = [part for own in greys for part in ("--image", own)]
    assert "once for each map" in cli(*command, *images[:4]).error
    assert list(cli(*command, *images, "--json").json["series"]["dates"]) == ["2011", "2015", "2019"]
    page = (inputs / "r.html").read_text(encoding="utf-8")
    assert [own.getpixel((0, 0)) for own in pictures(page)[:3]] == [50, 100, 150]
    assert re.findall(r'data-shows="([^"]*)" href="#base', page) == ["0", "1", "2 3"]
    assert np.count_nonzero(np.array(pictures(page)[4].convert("RGBA"))[..., 3]) == 110
    assert re.findall(r'<rect width="([\d.]+)%"', page)[:3] == ["66.67", "36.67", "100.0"]
    assert HOSTILE not in page


def test_the_objects_outside_every_zone_are_listed(inputs):
    zones = save_features(inputs / "z.gpkg", [box(0, 0, 45, 60)], name=["a"])
    write_report(inputs / "2019.tif", inputs / "r.html", zones=zones)
    text = " ".join(re.sub(r"<[^>]+>", " ", (inputs / "r.html").read_text(encoding="utf-8")).split())
    assert "1. raft 10,000 75.00% 108.604832, 21.696162" in text
    assert "2. raft" not in text


def test_the_parts_of_the_headline_add_up_as_printed():
    assert wording.parts([10.004, -3.006, 2.004]) == ["+10.00", "-3.00", "+2.00", "+9.00"]


def test_a_plain_mask_is_reported_in_pixels(cli, tmp_path):
    path = save_map(tmp_path / "mask.tif", AFTER, names=None, crs=None, transform=None)
    assert cli("report", path, "-o", tmp_path / "r.html", "--json").json["change"] is None
    assert "<strong>300 px</strong>" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "--overwrite" in cli("report", path, "-o", tmp_path / "r.html").error


def test_no_command_on_maps_loads_tensorflow(inputs):
    script = """
import sys
from raftmap.cli.main import app
for line in ["area 2011.tif", "polygons 2011.tif -o p.gpkg", "change 2011.tif 2019.tif -o c.tif",
             "series 2011.tif 2019.tif", "sample 2011.tif -o s.gpkg", "assess 2019.tif p.gpkg",
             "report 2011.tif 2019.tif -o r.html"]:
    app(line.split(), standalone_mode=False)
assert not {"tensorflow", "keras", "openvino"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], cwd=inputs, check=True, capture_output=True)


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not on PATH")
def test_viewer_in_a_browser(inputs):
    drive = """<script>
controls.closer.click(); controls.overlay[2].click();
const shown = [...svg.querySelectorAll("[data-overlay]")].filter((part) => getComputedStyle(part).display != "none");
document.title = JSON.stringify([svg.viewBox.baseVal.width, shown.map((part) => part.dataset.overlay),
                                 document.querySelector("#map .scale").textContent]);
</script>"""
    (inputs / "driven.html").write_text(write_full_report(inputs) + drive, encoding="utf-8")
    flags = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-quic"]
    flags += ["--disable-component-update", "--disable-sync", f"--user-data-dir={inputs / 'profile'}", "--dump-dom"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    command = [shutil.which("chromium"), *flags, (inputs / "driven.html").as_uri()]
    page = subprocess.run(command, capture_output=True, check=True, timeout=120, encoding="utf-8").stdout
    assert json.loads(re.search("<title>(.*)</title>", page)[1]) == [40, ["2"], "50 m"]
