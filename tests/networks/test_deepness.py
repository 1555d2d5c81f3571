import json
from dataclasses import replace

import numpy as np
import onnxruntime
import pytest

import raftmap
from raftmap.bundle import Bundle, Footprint
from raftmap.networks.deepness import choose_side
from tests.scenes import draw


def test_onnx_runtime_gives_the_predictors_map_in_the_form_that_deepness_loads(model, tmp_path, cli):
    assert cli("export", model, "-o", tmp_path / "m.onnx", "--tile", 192, "--json").json["format"] == "onnx"
    session = onnxruntime.InferenceSession(tmp_path / "m.onnx")
    (image,), (output,) = session.get_inputs(), session.get_outputs()
    assert (image.type, image.shape, output.shape) == ("tensor(float)", ["batch", 3, 192, 192], ["batch", 2, 192, 192])
    metadata = {key: json.loads(text) for key, text in session.get_modelmeta().custom_metadata_map.items()}
    assert metadata["model_type"] == "Segmentor"
    assert metadata["class_names"] == {"0": "background", "1": "raft"}
    assert "resolution" not in metadata  # The labels were plain pictures.

    images = np.stack([draw(seed, 192, 192)[0] for seed in (1, 2)])
    images[1, 150:] = 0
    (found,) = session.run(None, {image.name: np.float32(images.transpose(0, 3, 1, 2) / 255)})
    predictor = raftmap.Predictor(model, "openvino", "float32")
    expected = np.stack([predictor.predict_image(image, valid=image.any(axis=2)) for image in images])
    assert 0.05 < np.mean(expected == 1) < 0.5
    assert np.count_nonzero((found.argmax(axis=1) != expected) & (expected != 255)) <= 2
    assert found.sum(axis=1) == pytest.approx(1, abs=1e-5)


def test_the_side_suits_the_network(mlc, tmp_path, cli):
    def side(footprint, tile=None):
        return choose_side(replace(Bundle.load(mlc), footprint=footprint), tile)

    assert [side(Footprint(16, 170, 4)), side(Footprint(192, 200, 4)), side(Footprint(16, 22, 4, 500))] == [
        512,
        768,
        544,
    ]
    with pytest.raises(raftmap.RaftmapError, match="multiple of 16"):
        side(Footprint(16, 170, 4), 500)
    with pytest.raises(raftmap.RaftmapError, match="pools over 544"):
        side(Footprint(16, 22, 4, 500), 512)
    assert "drop --tile" in cli("export", mlc, "-o", tmp_path / "m.pb", "--tile", 512).error
    assert "another format" in cli("export", mlc, "-o", tmp_path / "m.onnx", "--format", "frozen").error
