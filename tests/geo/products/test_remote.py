import json
import logging
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import rasterio.shutil
import shapely

from raftmap.geo import remote
from tests.coast import RAFTS, VALUES, mapped, write_stack
from tests.geo.products.test_products import CLOUDED, write_item
from tests.scenes import read_band


@pytest.fixture
def url(tmp_path, monkeypatch):
    """The address of `tmp_path`."""
    monkeypatch.setattr(remote, "RETRY_DELAYS_S", (0,))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    command = [sys.executable, Path(__file__).with_name("server.py"), tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f"http://127.0.0.1:{server.stdout.readline().strip()}"
        server.kill()


def write_cog(folder, values=VALUES):
    rasterio.shutil.copy(
        write_stack(folder / "plain.tif", values), folder / "a.tif", driver="COG", blocksize=128, level=1
    )
    return folder / "a.tif"


def test_no_secret_reaches_a_log_a_message_or_a_file(cli, url, coast_model, tmp_path, caplog):
    write_cog(tmp_path)
    signed = f"{url.replace('//', '//me:hush@')}/a.tif?sig=hush%2F//&se=1"
    with caplog.at_level(logging.DEBUG):
        assert (mapped(coast_model, signed, tmp_path) == RAFTS).all()
    runs = [
        cli("slice", signed, "-o", tmp_path / "chips", "--json"),
        cli("report", tmp_path / "map.tif", f"--image={signed}", "-o", tmp_path / "report.html"),
        cli("predict", coast_model, signed, "-o", tmp_path / "maps"),
        cli("predict", coast_model, f"{signed}&expired", "-o", tmp_path / "other.tif"),
    ]
    assert [run.status for run in runs] == [0, 0, 0, 1]
    assert "403" in runs[-1].error
    written = [str(file).encode() + file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()]
    assert b"hush" not in b"".join(written) + (caplog.text + str(runs)).encode()


def test_a_stac_item_by_url(url, coast_model, tmp_path):
    write_item(tmp_path)
    assert (mapped(coast_model, f"{url}/item.json", tmp_path) == CLOUDED).all()


def test_an_area_of_interest_fetches_only_what_it_covers(url, coast_model, tmp_path):
    cog = write_cog(tmp_path, np.tile(VALUES, (10, 10, 1)))
    area = shapely.box(508_000, 2_390_000, 510_000, 2_392_000)
    crs = {"type": "name", "properties": {"name": "EPSG:32649"}}
    (aoi := tmp_path / "aoi.geojson").write_text(json.dumps(shapely.geometry.mapping(area) | {"crs": crs}))
    assert (mapped(coast_model, f"{url}/a.tif", tmp_path, aoi=aoi)[800:1000, 800:1000] == RAFTS).all()
    assert sum(map(int, (tmp_path / "served").read_text().split())) < 0.05 * cog.stat().st_size


def test_a_passing_failure_is_retried_and_a_lasting_one_stops_the_run(cli, url, coast_model, tmp_path):
    write_cog(tmp_path)
    (tmp_path / "failures").write_text("1000")
    assert "could not be fetched" in cli("predict", coast_model, f"{url}/a.tif", "-o", tmp_path / "map.tif").error
    (tmp_path / "failures").write_text("4")
    assert cli("predict", coast_model, f"{url}/a.tif", "-o", tmp_path / "map.tif").status == 0
    assert (tmp_path / "failures").read_text() == "0"
    assert (read_band(tmp_path / "map.tif") == RAFTS).all()


def test_a_local_file_calls_no_server_unasked(cli, url, coast_model, tmp_path):
    rasterio.shutil.copy(write_cog(tmp_path), inner := tmp_path / "inner.vrt", driver="VRT")
    outer = tmp_path / "outer.vrt"
    outer.write_text(inner.read_text().replace(">a.tif", ">inner.vrt"))
    inner.write_text(inner.read_text().replace('"1">a.tif', f'"0">/vsicurl/{url}/a.tif'))
    for file in (inner, outer):
        assert "urls=yes" in cli("predict", coast_model, file, "-o", tmp_path / "map.tif").error
    assert not (tmp_path / "served").exists()
    assert (mapped(coast_model, f"{outer}|urls=yes", tmp_path) == RAFTS).all()
