import json

import numpy as np
import onnxruntime
import pytest

import raftmap
from raftmap.bundle import Bundle
from raftmap.networks.storage import load_network
from tests import coast
from tests.scenes import draw, run_python

SERVE = """
import sys
sys.modules["raftmap"] = None
import numpy as np, tensorflow as tf
image, found = np.load("image.npy"), {}
serve = tf.saved_model.load("saved").signatures["serving_default"]
found |= {key: value.numpy() for key, value in serve(image=tf.constant(image)).items()}
found["whole"] = serve(image=tf.constant(image[:, :96, :160]))["probabilities"].numpy()
with tf.Graph().as_default(), tf.compat.v1.Session() as session:
    signature = tf.compat.v1.saved_model.loader.load(session, ["serve"], "saved").signature_def["serving_default"]
    found["session"] = session.run(signature.outputs["labels"].name, {signature.inputs["image"].name: image})
with tf.Graph().as_default(), tf.compat.v1.Session() as session:
    tf.import_graph_def(tf.compat.v1.GraphDef.FromString(open("frozen.pb", "rb").read()), name="")
    found["frozen"] = session.run("SemanticPredictions:0", {"ImageTensor:0": image})
np.savez("found.npz", **found)
"""


@pytest.mark.parametrize("kind", ["model", "mlc"])
def test_exports_agree_with_keras_and_openvino_in_a_process_without_raftmap(kind, request, tmp_path, cli):
    model = request.getfixturevalue(kind)
    assert cli("export", model, "-o", tmp_path / "saved", "--json").json["classes"] == ["background", "raft"]
    raftmap.export_model(model, tmp_path / "frozen.pb", format="frozen")
    images = np.stack([draw(seed, 101, 171)[0] for seed in (1, 2)])
    np.save(tmp_path / "image.npy", images)
    process = run_python("-c", SERVE, cwd=tmp_path)
    assert process.returncode == 0, process.stderr

    found, predictor = np.load(tmp_path / "found.npz"), raftmap.Predictor(model, "openvino", "float32")
    expected = np.stack([predictor.predict_image(image) for image in images])
    for key in ("labels", "session", "frozen"):
        assert np.count_nonzero(found[key] != expected) <= 1, key
    assert (found["probabilities"].argmax(axis=-1) == found["labels"]).all()
    logits = np.asarray(load_network(Bundle.load(model))(images[:, :96, :160].astype(np.float32)), np.float64)
    assert np.abs(found["whole"][..., 1] - (1 + np.tanh((logits[..., 1] - logits[..., 0]) / 2)) / 2).max() < 1e-4


def test_exports_state_the_bands_and_units_that_they_take(tmp_path, cli):
    stored = coast.VALUES + 1000
    model = coast.train(tmp_path, coast.write_stack(tmp_path / "a.tif", stored, offset=-0.1), bands=["nir", "blue"])
    expected = {"band_names": ["nir", "blue"], "scales": [0.0001, 0.0001], "offsets": [-0.1, -0.1], "dtype": "uint16"}
    printed = cli("export", model, "-o", tmp_path / "saved").out
    assert "in this order: nir, blue." in printed and "scales 0.0001, 0.0001 and the offsets -0.1, -0.1" in printed
    result = cli("export", model, "-o", tmp_path / "m.onnx", "--tile", 200, "--json").json
    session = onnxruntime.InferenceSession(tmp_path / "m.onnx")
    metadata = {key: json.loads(text) for key, text in session.get_modelmeta().custom_metadata_map.items()}
    for record in (result, metadata, json.loads((tmp_path / "saved/assets.extra/input.json").read_bytes())):
        assert {key: record[key] for key in expected} == expected
    (found,) = session.run(None, {"image": np.float32(stored[None, ..., [3, 0]].transpose(0, 3, 1, 2) / 255)})
    assert (found[0].argmax(axis=0) == coast.RAFTS).all()
