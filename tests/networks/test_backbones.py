import hashlib
import os
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from raftmap.backends.tensorflow import keras
from raftmap.bundle import Scaling
from raftmap.inference.engines.openvino import CompiledGraph
from raftmap.networks.backbones import build_backbone
from raftmap.networks.backbones.dinov2 import _bicubic
from raftmap.networks.classifier import build_extractor
from raftmap.networks.deeplab import build_deeplab
from raftmap.networks.design import SEGMENTING, TRANSFORMER, ClassifierDesign
from raftmap.networks.to_openvino import to_openvino
from raftmap.training.recipe import load_recipe
from tests.scenes import run_python

CONVOLUTIONAL = [name for name in SEGMENTING if name != TRANSFORMER]

# timm's published counts, less those of each model's classifier of 1,000 classes.
PARAMETERS = {
    "mobilenet_v2": 3_504_872 - 1_281_000,
    "resnet18": 11_689_512 - 513_000,
    "resnet34": 21_797_672 - 513_000,
    "resnet50": 25_557_032 - 2_049_000,
    "inception_v3": 23_834_568 - 2_049_000,
    "xception": 22_855_952 - 2_049_000,
    "xception65": 39_916_312 - 2_049_000,
}


def agreement(network, side):
    """How far OpenVINO is from Keras, with every layer made to count."""
    random = np.random.default_rng(0)
    for variable in network.weights:
        if len(variable.shape) == 1:
            variable.assign(
                random.uniform(*(-0.2, 0.2) if variable.name in ("beta", "bias") else (0.3, 0.6), variable.shape)
            )
    pixels = random.integers(0, 256, (side, side, 3), np.uint8)
    theirs, ours = (
        np.asarray(network(pixels[None].astype(np.float32)))[0],
        CompiledGraph(to_openvino(network, "uint8")).run(pixels),
    )
    return np.abs(np.moveaxis(ours, 0, -1) - theirs).max() / theirs.std()


@pytest.mark.parametrize("name", CONVOLUTIONAL)
def test_a_backbone_has_timms_size_and_aligned_levels_and_runs_alike_on_both_engines(name):
    image = keras.Input((64, 64, 3))
    levels = build_backbone(name, image, output_stride=16, aligned=True)
    assert {stride: level.shape[1:3] for stride, level in levels.items()} == {s: (64 // s,) * 2 for s in (2, 4, 8, 16)}
    network = keras.Model(image, levels[16])
    assert sum(np.prod(variable.shape) for variable in network.trainable_weights) == PARAMETERS[name]
    assert agreement(network, 64) < 1e-3


@pytest.mark.parametrize(("backbone", "side"), [("dinov2_small", 42), ("colour_histogram", 32)])
def test_other_extractors_survive_saving_and_run_alike_on_both_engines(backbone, side, tmp_path):
    build_extractor(ClassifierDesign(backbone, side, True, "softmax")).save(tmp_path / "a.keras")
    assert agreement(keras.saving.load_model(tmp_path / "a.keras", safe_mode=True), side) < 1e-3


def test_image_pooling_lets_a_label_feel_the_far_side_of_its_tile():
    design = replace(load_recipe("detail").network, blocks=4, atrous_rates=(1,))
    image = np.zeros((2, 16, 400, 1), np.float32)
    image[1, :, 300:] = 1000
    for pooled_tile_px in (0, 400):
        network = build_deeplab(replace(design, pooled_tile_px=pooled_tile_px), Scaling([0], [1], [0], [1]), 2)
        first, second = np.asarray(network(image))[:, 8, 0]
        assert (first != second).any() == bool(pooled_tile_px)


def test_positions_are_resized_with_pytorchs_bicubic_kernel():
    assert _bicubic(8, 4)[1].tolist() == [0, -0.09375, 0.59375, 0.59375, -0.09375, 0, 0, 0]
    assert (_bicubic(5, 5) == np.eye(5)).all()


def test_the_xceptions_are_downloaded_from_their_repositories_once(tmp_path):
    asked = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            self.send_response(200)
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header("ETag", hashlib.sha256(self.path.encode()).hexdigest())
            self.send_header("Content-Length", str(len(self.path)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(self.path.encode())

        def log_message(self, *_):
            pass

    script = """
from raftmap.networks.design import BACKBONES
from raftmap.networks.downloads import find_weights
for name in ("xception", "resnet18", "xception"):
    print(find_weights("imagenet", BACKBONES[name]).read_text())
"""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        env = {
            key: value for key, value in os.environ.items() if not key.startswith("HF_") and "proxy" not in key.lower()
        }
        env |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path)}
        process = run_python("-c", script, env=env)
        hub.shutdown()
    pinned = "resnet18.a1_in1k/resolve/491b427b45c94c7fb0e78b5474cc919aff584bbf"
    files = [f"/timm/{name}/model.safetensors" for name in ("legacy_xception.tf_in1k/resolve/main", pinned)]
    assert process.stdout.split() == [*files, files[0]], process.stderr
    assert asked.count(files[0]) == 2
