"""What only a fresh process shows: imports, network use, and the scripts at the top of the repository."""

import json
import os
import shutil

import raftmap
from raftmap.networks.design import HISTOGRAM
from tests.photos import write_classes
from tests.scenes import ROOT, draw, iou, read_band, run_python, write_raster

WATCHED = """
import json, sys
events = []
sys.addaudithook(lambda name, _: events.append(name) if name.startswith(("socket.", "urllib.", "os.fork")) else None)
from raftmap.cli.main import main
try:
    main(sys.argv[1:])
except SystemExit as stop:
    print(json.dumps({"status": stop.code or 0, "events": events, "modules": list(sys.modules)}))
"""


def watch(*arguments, home):
    """Run a command as on a new machine, where nothing has opted out of telemetry."""
    dropped = ("OPENVINO_TELEMETRY_OPTOUT", "CI", "TF_ENABLE_ONEDNN_OPTS")
    env = {key: value for key, value in os.environ.items() if key not in dropped} | {"HOME": str(home)}
    process = run_python("-c", WATCHED, *arguments, env=env)
    seen = json.loads(process.stdout.splitlines()[-1])
    assert seen["status"] == 0, process.stderr
    return seen | {"stderr": process.stderr}


def test_help_loads_nothing_heavy(tmp_path):
    assert not {"numpy", "tensorflow", "openvino", "rasterio"} & set(watch("--help", home=tmp_path)["modules"])


def test_predict_loads_no_tensorflow_and_makes_no_network_call(model, tmp_path):
    scene = write_raster(tmp_path / "scene.tif", draw(1)[0])
    seen = watch("predict", model, scene, "-o", tmp_path / "map.tif", "--engine", "openvino", home=tmp_path)
    assert "openvino" in seen["modules"]
    assert not {"tensorflow", "keras"} & set(seen["modules"])
    assert seen["events"] == []
    assert not (tmp_path / "intel").exists()


def test_maximum_likelihood_trains_without_tensorflow_or_a_network_call(labels, tmp_path):
    seen = watch("train", "mlc", labels, "-o", tmp_path / "model", home=tmp_path)
    assert not {"tensorflow", "keras"} & set(seen["modules"])
    assert seen["events"] == []


def test_a_classifier_needs_tensorflow_only_for_its_backbones_first_use_and_shows_no_logs(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_ASSETS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")

    def train(name, first_seed):
        photos = write_classes(tmp_path / name, (12, 8, 6), first_seed)
        return watch("train", "classifier", photos, "-o", f"{photos}.model", "--backbone", HISTOGRAM, home=tmp_path)

    first = train("first", 0)
    # An HTTP library that TensorFlow imports binds a local socket to see whether there is IPv6.
    assert set(first["events"]) <= {"socket.__new__", "socket.bind", "socket.gethostname"}
    assert not any(word in first["stderr"].lower() for word in ("absl", "tensorflow", "cuda", "onednn"))
    assert not {"tensorflow", "keras"} & set(train("second", 100)["modules"])


def test_the_source_toolchain_runs_as_scripts_from_the_records_alone(labels, small_recipe, tmp_path):
    def script(name, *arguments):
        process = run_python(ROOT / name, *arguments, cwd=tmp_path)
        assert process.returncode == 0, process.stderr

    shutil.copytree(labels, tmp_path / "labels")
    script("data_tools/labelme_to_voc.py", "labels", "-o", "voc")
    script("data_tools/build_tfrecords.py", "voc", "-o", "records")
    for folder in ("labels", "voc"):
        shutil.rmtree(tmp_path / folder)
    script("train.py", "deeplab", "records", "-o", "model", "--recipe", small_recipe, "--steps", 80)
    pixels, truth, _ = draw(50, 300, 400)
    script("predict.py", "model", write_raster(tmp_path / "scene.tif", pixels), "-o", "map.tif")
    assert iou(read_band(tmp_path / "map.tif"), truth) > 0.8


def test_every_public_name_resolves_and_is_documented():
    assert all(getattr(raftmap, name).__doc__ for name in raftmap.__all__)
