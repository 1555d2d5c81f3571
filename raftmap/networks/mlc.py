"""Gaussian maximum likelihood as a network, so that it predicts, scores and exports like any other model."""

import numpy as np

from raftmap.backends.tensorflow import keras
from raftmap.bundle import Scaling
from raftmap.networks.layers import LOGITS, convolve, layers, standardise


def build_quadratic(
    scaling: Scaling, means: np.ndarray, covariances: np.ndarray, log_priors: np.ndarray
) -> keras.Model:
    """Logits `ln p - ln|C| / 2 - (x - m)' C^-1 (x - m) / 2` for each class, from parameters in standardised units."""
    classes, bands = means.shape
    image = keras.Input((None, None, bands), name="image")
    whitened = convolve(standardise(image, scaling), classes * bands, "whiten", bias=True)
    logits = convolve(layers.Multiply(name="square")([whitened, whitened]), classes, LOGITS, bias=True)
    network = keras.Model(image, logits, name="maximum_likelihood")

    whitening = np.linalg.inv(np.linalg.cholesky(covariances))
    network.set_weights(
        [
            whitening.reshape(-1, bands).T[None, None],
            -(whitening @ means[..., None]).ravel(),
            -0.5 * np.eye(classes).repeat(bands, axis=0)[None, None],
            log_priors - np.linalg.slogdet(covariances)[1] / 2,
        ]
    )
    return network
