"""Loading a model's Keras network, and copying it at another precision."""

from raftmap.backends.tensorflow import keras
from raftmap.bundle import BACKBONE_FILE, KERAS_FILE, PARAMETERS_FILE, Bundle
from raftmap.errors import RaftmapError, first_line
from raftmap.networks.classifier import attach_head
from raftmap.networks.mlc import build_quadratic
from raftmap.networks.parameters import Head, Quadratic, load_parameters


def load_network(bundle: Bundle) -> keras.Model:
    """The network: raw pixels [batch, height, width, bands] to logits of the same size. It runs no stored code."""
    if PARAMETERS_FILE not in bundle.checksums:
        return _load_keras(bundle, KERAS_FILE)
    if bundle.kind == "mlc":
        return build_quadratic(Quadratic(**load_parameters(bundle)), bundle.scaling)
    return attach_head(_load_keras(bundle, BACKBONE_FILE), Head(**load_parameters(bundle)))


def _load_keras(bundle: Bundle, name: str) -> keras.Model:
    bundle.read(name)
    try:
        return keras.saving.load_model(bundle.path / name, compile=False, safe_mode=True)
    except (ValueError, TypeError, OSError) as error:
        raise RaftmapError(
            f"{bundle.path / name} cannot be loaded ({first_line(error)}); upgrade Keras, or train it again."
        ) from error


def with_precision(network: keras.Model, precision: str, training: bool = False) -> keras.Model:
    """A copy that computes in `bfloat16` or `float16`. Raw pixels are standardised in float32 first.

    For `training`, upsampling stays in float32 too, as XLA cannot compile its gradient in half precision.
    """
    if precision == "float32":
        return network
    scaling = next((i for i, layer in enumerate(network.layers) if isinstance(layer, keras.layers.Rescaling)), 0)
    exact = {layer.name for layer in [*network.layers[: scaling + 1], network.layers[-1]]}
    exact |= {layer.name for layer in network.layers if training and isinstance(layer, keras.layers.UpSampling2D)}

    def copy(layer: keras.Layer) -> keras.Layer:
        if not isinstance(layer, keras.Layer):
            return type(layer).from_config(layer.get_config())
        policy = "float32" if layer.name in exact else f"mixed_{precision}"
        return type(layer).from_config(layer.get_config() | {"dtype": policy})

    mixed = keras.models.clone_model(network, clone_function=copy)
    mixed.set_weights(network.get_weights())
    return mixed
