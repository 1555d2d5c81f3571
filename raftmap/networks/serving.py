"""A network as a self-contained TensorFlow graph."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from raftmap.backends.tensorflow import freeze, keras, native_logs_hidden, tf
from raftmap.bundle import Bundle
from raftmap.errors import first_line
from raftmap.networks.model_input import ModelInput
from raftmap.networks.storage import load_network


def write_saved_model(bundle: Bundle, folder: Path) -> None:
    """Write a SavedModel, with its class names and a description of its input in `assets.extra`."""
    network = load_network(bundle)
    logits = _logits(network, bundle)

    def serve(image: Any) -> dict[str, Any]:
        scores = logits(image)
        probabilities = tf.nn.softmax(scores + bundle.probability_offsets if bundle.probability_offsets else scores)
        return {"labels": tf.cast(tf.argmax(scores, -1), tf.uint8), "probabilities": probabilities}

    module = tf.Module()
    # Tracked as plain TensorFlow variables: Keras's own are lost to loaders outside Python.
    module.weights = [variable.value for variable in network.variables]
    module.serve = tf.function(serve, input_signature=[_input(bundle, "image")], autograph=False)
    try:
        with native_logs_hidden():
            tf.saved_model.save(module, str(folder), signatures={"serving_default": module.serve})
    except (tf.errors.OpError, UnicodeError) as error:
        raise OSError(f"{first_line(error)}; on Windows, TensorFlow needs a path of ASCII letters") from None
    (folder / "assets.extra").mkdir()
    (folder / "assets.extra" / "class_names.txt").write_text("\n".join(bundle.classes.names) + "\n", encoding="utf-8")
    described = json.dumps(asdict(ModelInput.of(bundle)), indent=2)
    (folder / "assets.extra" / "input.json").write_text(described, encoding="utf-8")


def write_frozen(bundle: Bundle, path: Path) -> None:
    """Write a GraphDef whose weights are constants."""
    logits = _logits(load_network(bundle), bundle)
    serve = tf.function(lambda image: tf.argmax(logits(image), -1, name="SemanticPredictions"), autograph=False)
    with native_logs_hidden():
        frozen = freeze(serve.get_concrete_function(_input(bundle, "ImageTensor")))
    path.write_bytes(frozen.graph.as_graph_def().SerializeToString())


def _input(bundle: Bundle, name: str) -> tf.TensorSpec:
    return tf.TensorSpec((None, None, None, bundle.bands), bundle.dtype, name)


def _logits(network: keras.Model, bundle: Bundle) -> Callable[[Any], Any]:
    """Logits for images of any size, resized or padded, and with NaN filled, as `predict` does it."""
    fill, stride = bundle.fill.astype("float32"), bundle.footprint.stride_px

    def logits(image: Any) -> Any:
        height, width = tf.shape(image)[1], tf.shape(image)[2]
        centred = tf.cast(image, tf.float32) - fill
        if image.dtype.is_floating:
            centred = tf.where(tf.reduce_all(tf.math.is_finite(centred), -1, keepdims=True), centred, 0.0)
        if bundle.kind == "classifier":
            resized = tf.image.resize(centred + fill, network.input_shape[1:3], antialias=True)
            return network(tf.round(resized) if bundle.dtype == "uint8" else resized, training=False)
        padded = tf.pad(centred, [[0, 0], [0, -height % stride], [0, -width % stride], [0, 0]]) + fill
        return network(padded, training=False)[:, :height, :width]

    return logits
