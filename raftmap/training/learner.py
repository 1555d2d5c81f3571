"""One step of optimisation, on every local GPU or on the CPU."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from raftmap.backends.devices import core_count, has_gpu
from raftmap.backends.openvino import processor
from raftmap.backends.tensorflow import GPUS, gpu_half_precision, keras, tf
from raftmap.errors import RaftmapError, first_line
from raftmap.networks.storage import with_precision
from raftmap.progress import log
from raftmap.training.recipe import Optimising

_WARM_UP = 0.03
_LEAST_BATCH = 8
"""A recipe with a smaller batch has large operations, or is short of memory."""
_SLIM_WEIGHTS = 5_000_000

Loss = Callable[[Any, Any], Any]
"""From targets and logits to one number."""
_MOMENTUM = 0.9


def local_strategy() -> tf.distribute.Strategy:
    """All local GPUs where there are several, and otherwise the one device."""
    return tf.distribute.MirroredStrategy() if len(GPUS) > 1 else tf.distribute.get_strategy()


def share_cores(settings: Optimising) -> int:
    """How many batches a `Learner` of a segmenting network should take abreast. Call it before TensorFlow computes.

    Its operations are too small to share between cores, and half a batch gives batch norm poor statistics, so each
    core takes a batch of its own. The number does not depend on the cores, and so neither does the model.
    """
    if GPUS or settings.batch_size < _LEAST_BATCH:
        return 1
    if core_count() < 4:
        with suppress(RuntimeError):  # A program that has already used TensorFlow keeps its own setting.
            tf.config.threading.set_intra_op_parallelism_threads(1)
    return 2


def fastest_precision(network: keras.Model) -> str:
    """The half precision that the hardware trains this network in natively, or float32."""
    if has_gpu() or GPUS:
        return gpu_half_precision() or "float32"
    # A slim network of depthwise convolutions took 1.4 times as long in bfloat16, and a ResNet 0.7 times.
    kinds = [type(layer) for layer in network.layers]
    depthwise = 3 * kinds.count(keras.layers.DepthwiseConv2D) > kinds.count(keras.layers.Conv2D)
    if depthwise and network.count_params() < _SLIM_WEIGHTS:
        return "float32"
    # WINOGRAD stands for AVX-512. Processors that have bfloat16 without it have it for inference only.
    return "bfloat16" if {"BF16", "WINOGRAD"} <= set(processor()) else "float32"


class Learner:
    """A network and its optimiser. Each local device takes an equal part of every batch.

    Args:
        build: Makes the network. It is called here, so that its weights are mirrored on every device.
        loss: What to minimise.
        settings: How to minimise it.
        xla: Whether to compile the step. By default only on a single GPU: on a CPU it is several times slower.
            A step that will not compile runs uncompiled.
        rates: The share of the learning rate for layers of these names. At 0 they take no gradient.
        abreast: How many batches each call of `step` is given, joined. Their gradients are worked out side by side from
            the same weights, and are then applied in turn.
    """

    def __init__(
        self,
        build: Callable[[], keras.Model],
        loss: Loss,
        settings: Optimising,
        xla: bool = len(GPUS) == 1,
        rates: Mapping[str, float] | None = None,
        abreast: int = 1,
    ) -> None:
        self.abreast = abreast
        self.settings, self._loss, self._strategy = settings, loss, local_strategy()
        self.devices = self._strategy.num_replicas_in_sync
        with self._strategy.scope():
            network = build()
            self.precision = fastest_precision(network) if settings.precision == "auto" else settings.precision
            self.network = with_precision(network, self.precision, training=True)
            shares = [(self.network.get_layer(name), share) for name, share in (rates or {}).items()]
            for layer in (layer for layer, share in shares if not share):
                layer.trainable = False
            self._momentum = tf.Variable(0.9, trainable=False)
            self._fused = with_fused_norms(self.network, None if settings.frozen_norms else self._momentum)
            self._optimiser = make_optimiser(
                settings, self.precision, [(v, share) for layer, share in shares for v in layer.trainable_variables]
            )
            self._optimiser.build(self.network.trainable_variables)
        self._prepare_step(xla)

    def __str__(self) -> str:
        return f"{f'{self.devices} GPUs' if self.devices > 1 else 'the GPU' if GPUS else 'the CPU'} in {self.precision}"

    def calibrate(self, pixels: Any) -> None:
        """Give batch norms the statistics of this batch. Frozen at their first values, they would learn nothing."""
        with self._strategy.scope():
            measuring = with_fused_norms(self.network, 0.0)
        measure = tf.function(lambda x: self._strategy.run(lambda: measuring(x, training=True)), autograph=False)
        measure(pixels)

    def step(self, pixels: Any, targets: Any, done: float) -> float:
        """Learn from one batch at the rate for `done`, the share of the budget that is spent. Returns the loss."""
        warmth = min(0.02 + done / _WARM_UP, 1)
        self._optimiser.learning_rate = self.settings.learning_rate * warmth * max(1 - done, 0) ** 0.9
        # As the weights settle, the statistics average over more batches. Those of the last few would bias areas.
        self._momentum.assign(1 - 0.1 ** (1 + min(done, 1)))
        try:
            return float(self._step(pixels, targets))
        except tf.errors.ResourceExhaustedError as error:
            raise RaftmapError(
                "Training ran out of memory; lower the recipe's batch_size, or its image size."
            ) from error
        except (tf.errors.InternalError, tf.errors.InvalidArgumentError, tf.errors.UnimplementedError) as error:
            if not self.compiled:
                raise
            log.info("XLA cannot compile this network's step (%s), so it runs uncompiled", first_line(error))
            self._prepare_step(xla=False)
            return self.step(pixels, targets, done)

    def state(self) -> list[np.ndarray]:
        """Everything that the next step depends on."""
        return [variable.numpy() for variable in self._variables()]

    def restore(self, state: list[np.ndarray]) -> None:
        """The inverse of `state`."""
        for variable, value in zip(self._variables(), state, strict=True):
            variable.assign(value)

    def _prepare_step(self, xla: bool) -> None:
        self.compiled = xla
        self._step = tf.function(self._distribute, autograph=False, jit_compile=xla)

    def _variables(self) -> list[keras.Variable]:
        """Without float16's loss scale, so that a run may continue on other hardware."""
        return [*self.network.weights, *getattr(self._optimiser, "inner_optimizer", self._optimiser).variables]

    def _distribute(self, pixels: Any, targets: Any) -> Any:
        parts = list(zip(tf.split(pixels, self.devices), tf.split(targets, self.devices), strict=True))
        batch = self._strategy.experimental_distribute_values_from_function(lambda c: parts[c.replica_id_in_sync_group])
        return self._strategy.reduce("SUM", self._strategy.run(self._optimise, batch), axis=None)

    def _optimise(self, pixels: Any, targets: Any) -> Any:
        batches = (tf.split(joined, self.abreast) for joined in (pixels, targets))
        losses, gradients = zip(*map(self._differentiate, *batches, strict=True), strict=True)
        for own in gradients:
            self._optimiser.apply(own, self.network.trainable_variables)
        return sum(losses) / self.abreast

    def _differentiate(self, pixels: Any, targets: Any) -> tuple[Any, Any]:
        with tf.GradientTape() as tape:
            loss = self._loss(targets, self._fused(pixels, training=True)) / self.devices  # Gradients are summed.
            scaled = self._optimiser.scale_loss(loss)
        gradients = tape.gradient(scaled, self.network.trainable_variables)
        if self.precision == "float16" and self.devices > 1:
            # Keras looks for an overflow only in the first device's gradients.
            gradients = tf.distribute.get_replica_context().all_reduce("MEAN", gradients)
        return loss, gradients


def with_fused_norms(network: keras.Model, momentum: Any) -> keras.Model:
    """A model on the same weights whose batch norms each run as one TensorFlow operation.

    Keras 3 spells batch norm out in elementary operations, which then take half of a training step on a CPU.

    Args:
        network: The model to share weights with.
        momentum: The share of their statistics that norms keep at each step, as a number or a variable. With None they
            use those statistics in training too, and only their scale and offset learn.
    """

    def swap(layer: keras.Layer) -> keras.Layer:
        return _FusedNorm(layer, momentum) if isinstance(layer, keras.layers.BatchNormalization) else layer

    return keras.models.clone_model(network, clone_function=swap)


class _FusedNorm(keras.Layer):
    def __init__(self, norm: keras.layers.BatchNormalization, momentum: Any) -> None:
        super().__init__(name=norm.name, dtype=norm.dtype_policy, autocast=False)
        self.norm, self.momentum, self.built = norm, momentum, True

    def compute_output_spec(self, x: Any, training: bool = False) -> Any:
        return keras.KerasTensor(x.shape, x.dtype)

    def call(self, x: Any, training: bool = False) -> Any:
        norm, fused = self.norm, tf.compat.v1.nn.fused_batch_norm
        stored = norm.moving_mean, norm.moving_variance
        if self.momentum is None or not (training and norm.trainable):
            return fused(x, norm.gamma, norm.beta, *stored, epsilon=norm.epsilon, is_training=False)[0]
        y, *statistics = fused(x, norm.gamma, norm.beta, epsilon=norm.epsilon)
        for moving, seen in zip(stored, statistics, strict=True):
            moving.assign(moving * self.momentum + seen * (1 - self.momentum))
        return y


def make_optimiser(
    settings: Optimising, precision: str, slow: Sequence[tuple[keras.Variable, float]] = ()
) -> keras.optimizers.Optimizer:
    """The recipe's optimiser. float16 has so little range that its loss must be scaled.

    `slow` variables each learn at a share of the rate, and do not decay.
    """
    kind: Any = {"sgd": keras.optimizers.SGD, "adamw": keras.optimizers.AdamW}[settings.optimiser]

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
