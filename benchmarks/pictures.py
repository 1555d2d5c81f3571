"""Draw the manual's pictures of the review page and of QGIS, on the synthetic bay of `raftmap demo`. It needs Xvfb.

usage: RAFTMAP_TEST_QGIS=PREFIX python -m benchmarks.pictures DEMO_FOLDER
"""

import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pyogrio
import shapely
from PIL import Image

import raftmap
from tests.qgis.running import Qgis
from tests.review import browser as page
from tests.scenes import ROOT

_LABELLED = 40
_WIDTH_PX = 1200
_ON_A_SCREEN = ("xvfb-run", "--auto-servernum", "env", "QT_QPA_PLATFORM=xcb")
_OFFLINE = r"""[core]
httpsfeedqgisorg\disabled=true
NewsFeed\httpsfeedqgisorg\disabled=true

[plugins]
automatically-check-for-updates=false
"""
"""The desktop program would otherwise fetch its news and its list of plugins."""


def label_and_show(demo: Path, folder: Path) -> Image.Image:
    """Label some points from the truth, and show the next one that lies on a raft."""
    sample = raftmap.draw_sample(folder / "2019.tif", folder / "points.gpkg", count=200)
    points = pyogrio.read_dataframe(sample.output, "points")
    rafts = pyogrio.read_dataframe(demo / "true-2019.geojson").to_crs(points.crs)
    on_raft = points.within(shapely.union_all(rafts.geometry))
    with (
        raftmap.review_points(sample, folder / "bay-2019.tif", browser=False) as review,
        page.start_browser() as browser,
    ):
        browser.get(review.url)
        for number, is_raft in enumerate(on_raft, 1):
            page.wait_for_point(browser, number)
            if number > _LABELLED and is_raft:
                break
            page.press(browser, "2" if is_raft else "1")
        return Image.open(io.BytesIO(browser.get_screenshot_as_png()))


def show_qgis(folder: Path) -> Image.Image:
    qgis = Qgis(folder)
    (settings := qgis.profile / "QGIS" / "QGIS3.ini").parent.mkdir()
    settings.write_text(_OFFLINE)
    subprocess.run([sys.executable, "-m", "raftmap", "qgis", "--profile", qgis.profile], check=True)
    script = Path(__file__).with_name("picture_in_qgis.py")
    if (run := qgis.call(*_ON_A_SCREEN, "qgis", "--nologo", "--noversioncheck", "--code", script)).returncode:
        sys.exit(run.stdout + run.stderr)
    return Image.open(folder / "qgis.png")


def main() -> None:
    demo = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(demo / "bay-2019.tif", folder)
        raftmap.predict(demo / "deeplab", folder / "bay-2019.tif", folder / "2019.tif")
        for stem, picture in {"review": label_and_show(demo, folder), "qgis": show_qgis(folder)}.items():
            picture.thumbnail((_WIDTH_PX, _WIDTH_PX), Image.Resampling.LANCZOS)
            picture.convert("RGB").save(ROOT / "docs" / f"{stem}.jpg", quality=75, optimize=True)


if __name__ == "__main__":
    main()
