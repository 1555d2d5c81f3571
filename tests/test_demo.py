import json

import numpy as np
import pytest
import rasterio
from rasterio.features import rasterize
from rasterio.warp import transform_geom

import raftmap
from tests.scenes import read_band

# Without tints, so that so short a run from random weights learns the rafts on every processor.
RECIPE = {
    "weights": "none", "steps": 240, "precision": "float32", "crop_px": 96, "colour": 0.0, "other_dates": 0.0,
    "clutter": 0.0,
}  # fmt: skip


def test_the_demo_runs_the_whole_chain_and_states_the_true_area(tmp_path, monkeypatch):
    train = raftmap.train_deeplab
    monkeypatch.setattr("raftmap.demo.study.train_deeplab", lambda *paths, **_: train(*paths, recipe=RECIPE))
    demo = raftmap.run_demo(tmp_path / "演示 1", size=(1200, 800))

    features = json.loads((demo.output / "true-2019.geojson").read_text())["features"]
    with rasterio.open(demo.output / "deeplab-2019.tif") as mapped:
        shapes = [transform_geom("EPSG:4326", mapped.crs, feature["geometry"]) for feature in features]
        truth, labels = rasterize(shapes, mapped.shape, transform=mapped.transform), mapped.read(1)
    assert 0.03 < np.mean(labels == 255) < 0.12
    assert demo.hectares["2019"]["true"] == pytest.approx(truth[labels != 255].sum() * 0.25 / 10_000, rel=0.005)
    assert demo.hectares["2019"]["deeplab"] == pytest.approx((labels == 1).sum() * 0.25 / 10_000, rel=0.002)
    earlier, later = (np.median(read_band(demo.output / f"bay-{year}.tif")) for year in (2011, 2019))
    assert later > earlier + 10
    assert "synthetic" in demo.report.read_text(encoding="utf-8")
    assert demo.picture.is_file()
    assert (demo.output / "savedmodel" / "saved_model.pb").is_file()
    paths = json.loads((demo.output / "chips/chips.index").read_text())["mosaic"]["paths"]
    assert paths == ["../training-bay.tif", str(demo.output / "training-bay.tif")]
