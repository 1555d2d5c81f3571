"""The optimisers that recipes name."""

from collections.abc import Sequence
from typing import Any

from raftmap.backends.tensorflow import keras, tf
from raftmap.training.recipe import Optimising

_MOMENTUM = 0.9
_LEAST_FILTERS = 8
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)
_ITERATIONS = 4


def make_optimiser(
    settings: Optimising, precision: str, slow: Sequence[tuple[keras.Variable, float]] = ()
) -> keras.optimizers.Optimizer:
    """The recipe's optimiser. float16 has so little range that its loss must be scaled.

    `slow` variables each learn at a share of the rate, and do not decay.
    """
    kind: Any = {"sgd": keras.optimizers.SGD, "muon": Muon, "adamw": keras.optimizers.AdamW}[settings.optimiser]

    class TwoRates(kind):
        def update_step(self, gradient: Any, variable: Any, learning_rate: Any) -> None:
            super().update_step(gradient, variable, learning_rate * shares.get(self._var_key(variable), 1))

    if settings.optimiser == "sgd":
        # Keras decays weights outside the momentum, which would multiply an L2 term by 10.
        optimiser = TwoRates(settings.learning_rate, _MOMENTUM, weight_decay=10 * settings.weight_decay)
    else:
        optimiser = TwoRates(settings.learning_rate, settings.weight_decay, beta_2=0.99)
    shares = {optimiser._var_key(variable): share for variable, share in slow}
    optimiser.exclude_from_weight_decay([variable for variable, _ in slow], ["gamma", "beta", "bias"])
    return keras.optimizers.LossScaleOptimizer(optimiser) if precision == "float16" else optimiser


class Muon(keras.optimizers.AdamW):
    """Muon (Jordan et al. 2024) for convolutions that mix channels, and AdamW for the rest.

    Muon steps along the orthogonal part of the momentum, so that faint directions learn as fast as strong ones. Keras's
    own leaves convolutions to AdamW.
    """

    def build(self, variables: list[keras.Variable]) -> None:
        if not self.built:
            super().build(variables)
            mixing = [v for v in variables if len(v.shape) == 4 and min(v.shape[2:]) >= _LEAST_FILTERS]
            self._trends = {self._var_key(v): self.add_variable_from_reference(v, "trend") for v in mixing}

    def update_step(self, gradient: Any, variable: Any, learning_rate: Any) -> None:
        if (trend := self._trends.get(self._var_key(variable))) is None:
            super().update_step(gradient, variable, learning_rate)
            return
        updated = _MOMENTUM * trend + gradient
        self.assign(trend, updated)
        matrix = tf.reshape(gradient + _MOMENTUM * updated, (-1, variable.shape[-1]))
        # This length gives the step the usual size of AdamW's.
        length = learning_rate * 0.2 * max(matrix.shape) ** 0.5
        self.assign_sub(variable, tf.reshape(length * orthogonalise(matrix), variable.shape))


def orthogonalise(matrix: Any) -> Any:
    """The matrix with its singular values brought near to 1."""
    tall = matrix.shape[0] > matrix.shape[1]
    x = tf.transpose(matrix) if tall else matrix
    x /= tf.norm(x) + 1e-12
    first, second, third = _NEWTON_SCHULZ
    for _ in range(_ITERATIONS):
        gram = tf.matmul(x, x, transpose_b=True)
        x = first * x + (second * gram + third * gram @ gram) @ x
    return tf.transpose(x) if tall else x
