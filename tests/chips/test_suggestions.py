import json
from types import SimpleNamespace

import numpy as np
import pytest

from raftmap.bands.meaning import Wanted
from raftmap.chips import suggestions
from raftmap.chips.slice import slice_mosaic
from raftmap.classes import ClassTable
from raftmap.errors import RaftmapError
from raftmap.inference import predictor
from tests.data.samples import box_mask, load, write_raster
from tests.scenes import draw, iou


class Thresholder:
    """Stands in for a model: red marks rafts, and green is the confidence."""

    bundle = SimpleNamespace(
        kind="deeplab", classes=ClassTable.from_names(["background", "蚝排"]), wanted=Wanted.of, settings={}
    )

    def __init__(self, _):
        pass

    def zoom(self, *_):
        return None

    def predict_window(self, mosaic, window, zoom):
        pixels, valid = mosaic.read(window)
        layers = (pixels[..., 0] > 100).astype(np.uint8), pixels[..., 1]
        return tuple(layer if valid is None else np.where(valid, layer, np.uint8(255)) for layer in layers)


@pytest.fixture
def chips(tmp_path, monkeypatch):
    """The two chips of five in which something is in doubt, although other water is a little less certain."""
    monkeypatch.setattr(predictor, "Predictor", Thresholder)
    monkeypatch.setattr(suggestions, "check_pixels", lambda *_: None)
    rafts = np.tile(box_mask(), 5)
    pixels = np.dstack([rafts * 200, np.full_like(rafts, 100), rafts])
    pixels[:, :30, 1], pixels[:4, 30:34, 1], pixels[:2, 90:94, 1], pixels[:, 120:] = 95, 50, 50, 0
    mosaic = write_raster(tmp_path / "bay.tif", pixels, nodata=0)
    return slice_mosaic(mosaic, tmp_path / "chips", size=(30, 20), count=2, model="model")


def test_the_least_certain_chips_are_chosen(chips):
    assert [(chip.window.col_off, chip.doubt) for chip in chips.chips] == [(30, 16 / 600), (90, 8 / 600)]


def test_suggestions_alone_are_not_labels_even_when_copied_or_reformatted(chips, tmp_path):
    for path in chips.output.glob("*.json"):
        path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2), encoding="utf-8-sig", newline="\r\n")
    (chips.output / "chips.index").unlink()
    with pytest.raises(RaftmapError, match="nobody has saved"):
        load(chips.output.rename(tmp_path / "elsewhere"))


@pytest.mark.parametrize(
    "change",
    [
        lambda document: document.update(version="7.9.1"),
        lambda document: document["flags"].update(checked=True),
        lambda document: document["shapes"].append(document["shapes"][0]),
    ],
)
def test_only_what_a_person_saved_is_trained_on(chips, change):
    path = min(chips.output.glob("*.json"))
    document = json.loads(path.read_bytes())
    change(document)
    path.write_text(json.dumps(document))
    dataset, samples = load(chips.output)
    assert list(samples) == [path.stem] and dataset.classes.names == ("background", "蚝排")
    assert np.array_equal(samples[path.stem].mask, box_mask())
    with pytest.raises(RaftmapError, match="not as raftmap wrote it"):
        slice_mosaic(chips.output.parent / "bay.tif", chips.output, overwrite=True)


def test_a_trained_models_polygons_come_back_as_labels(model, tmp_path, cli):
    pixels, truth, _ = draw(100, 150, 200)
    mosaic, chips = write_raster(tmp_path / "bay.tif", pixels), tmp_path / "chips"
    assert cli("slice", mosaic, "-o", chips, "--size", "100x150", "--model", model, "--json").json["suggestions"] == 2
    for path in chips.glob("*.json"):
        path.write_text(json.dumps(json.loads(path.read_bytes()) | {"flags": {"checked": True}}))
    samples = load(chips)[1]
    assert iou(np.hstack([samples[name].mask for name in sorted(samples)]), truth) > 0.7

    deep = write_raster(tmp_path / "deep.tif", pixels.astype(np.uint16) * 8)
    assert "uint16" in cli("slice", deep, "-o", tmp_path / "other", "--model", model).error
    assert not (tmp_path / "other").exists()
