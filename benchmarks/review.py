"""The time from a key to the next point on the screen, in headless Chromium. The answer is saved in between.

usage: python -m benchmarks.review MOSAIC [LATER_MOSAIC]
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pyogrio
import rasterio
import shapely

from tests.review import browser as page

_KEYS = 100
_PAUSES_S = (0.5, 0.1, 0)
_TIMER = """
window.times = [];
addEventListener("keydown", (event) => { window.pressed = event.timeStamp; }, true);
new MutationObserver(() => requestAnimationFrame(() => times.push(performance.now() - pressed)))
  .observe(document.getElementById("point"), { childList: true });
"""


def main() -> None:
    with rasterio.open(sys.argv[1]) as raster, tempfile.TemporaryDirectory() as folder:
        pixels = np.random.default_rng(0).random((2, 1000)) * [[raster.width], [raster.height]]
        shapes, points = shapely.points(*raster.transform @ tuple(pixels)), Path(folder, "points.gpkg")
        labels = [np.full(len(shapes), "", object)]
        pyogrio.raw.write(points, shapely.to_wkb(shapes), labels, ["label"], crs=raster.crs.wkt, geometry_type="Point")
        server, started = page.start_review(points, "--class", "water", "--class", "raft", "--image", *sys.argv[1:])
        try:
            with page.start_browser() as browser:
                browser.get(started["url"])
                page.wait_for_point(browser, 1)
                browser.execute_script(_TIMER)
                for pause_s in _PAUSES_S:
                    for count in range(1, _KEYS + 1):
                        time.sleep(pause_s)
                        page.press(browser, "1")
                        page.wait_for(browser, f"times.length == {count}")
                    middle, high, most = np.percentile(browser.execute_script("return times.splice(0)"), [50, 95, 100])
                    print(
                        f"{pause_s} s on each point: median {middle:.0f} ms, 95% {high:.0f} ms, longest {most:.0f} ms"
                    )
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()
