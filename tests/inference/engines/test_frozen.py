import numpy as np
import pytest

import raftmap
from raftmap.backends.tensorflow import tf
from tests.scenes import draw, iou, read_band, write_raster

PIXELS, TRUTH, _ = draw(7, 620, 1050)


def official(path, crop=513, extra=lambda: None):
    """A graph with the official export's names, padding and fixed size, that calls bright red pixels class 1."""
    with tf.Graph().as_default() as graph:
        image = tf.compat.v1.placeholder(tf.uint8, [1, None, None, 3], "ImageTensor")
        height, width = tf.shape(image)[1], tf.shape(image)[2]
        with tf.control_dependencies([tf.Assert(height > 0, ["empty"])]):
            padded = tf.image.resize_with_crop_or_pad(
                tf.pad(image, [[0, 0], [0, crop], [0, crop], [0, 0]])[:, :crop, :crop], crop, crop
            )
        tf.identity(
            tf.slice(tf.cast(padded[..., 0] > 110, tf.int32), [0, 0, 0], [1, height, width]), "SemanticPredictions"
        )
        extra()
    path.write_bytes(graph.as_graph_def().SerializeToString())
    return path


@pytest.fixture
def predict(tmp_path, cli):
    scene, names = write_raster(tmp_path / "scene.tif", PIXELS), tmp_path / "class_names.txt"

    def run(graph, *options, classes="_background_\nraft\n"):
        names.write_text(classes)
        return cli(
            "predict", graph, scene, "-o", tmp_path / "map.tif", "--overwrite", "--classes", names, "--json", *options
        )

    return run


@pytest.mark.parametrize("options", [(), ("--tile", 385)])
def test_a_graph_for_513_px_maps_a_larger_scene(predict, tmp_path, options):
    assert (read_band(predict(official(tmp_path / "a.pb"), *options).json["output"]) == TRUTH).all()


def test_our_own_frozen_graph_comes_back_in(model, predict, tmp_path):
    raftmap.export_model(model, tmp_path / "a.pb")
    labels = read_band(predict(tmp_path / "a.pb", "--tile", 256).json["output"])
    assert iou(labels, raftmap.Predictor(model, precision="float32").predict_image(PIXELS)) > 0.95


def test_what_would_give_a_wrong_map_or_touch_files_is_refused(predict, tmp_path, cli):
    graph = official(tmp_path / "a.pb")
    assert "gives class 1, but --classes names only 0 to 0" in predict(graph, classes="background\n").error
    assert "cannot label" in predict(graph, "--tile", 600).error
    assert "--classes" in cli("predict", graph, tmp_path / "scene.tif", "-o", tmp_path / "b.tif").error
    assert "WriteFile" in predict(official(graph, extra=lambda: tf.io.write_file(str(tmp_path / "x"), "x"))).error
    graph.write_bytes(np.random.default_rng(0).bytes(500))
    assert "not a frozen graph" in predict(graph).error
