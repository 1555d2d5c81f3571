"""Gaussian maximum likelihood as a network, so that it exports and runs on a GPU like any other model."""

from raftmap.backends.tensorflow import keras
from raftmap.bundle import Scaling
from raftmap.networks.layers import LOGITS, convolve, layers, standardise
from raftmap.networks.parameters import Quadratic


def build_quadratic(quadratic: Quadratic, scaling: Scaling) -> keras.Model:
    """Raw pixels to logits."""
    classes, bands = quadratic.means.shape
    image = keras.Input((None, None, bands), name="image")
    whitened = convolve(standardise(image, scaling), classes * bands, "whiten", bias=True)
    logits = convolve(layers.Multiply(name="square")([whitened, whitened]), classes, LOGITS, bias=True)
    network = keras.Model(image, logits, name="maximum_likelihood")
    network.set_weights([part[None, None] if part.ndim == 2 else part for part in quadratic.linear_maps()])
    return network
