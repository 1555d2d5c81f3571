"""The one place that imports Keras and its back end, so that their start-up logs stay off the user's screen.

The back end is TensorFlow. With `KERAS_BACKEND=jax` prediction runs on JAX, and needs no TensorFlow; nothing else does.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from raftmap.errors import RaftmapError


@contextmanager
def native_logs_hidden() -> Iterator[None]:
    """Drop what compiled code writes to standard error. No setting reaches TensorFlow's first messages."""
    sys.stderr.flush()
    saved = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("KERAS_BACKEND", "tensorflow")
# Otherwise the first process takes all of a card's memory.
os.environ.setdefault("TF_FORCE_GPU_ALLOW_GROWTH", "true")
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

_ON_JAX = os.environ["KERAS_BACKEND"] == "jax"


class _Absent:
    def __getattr__(self, name: str) -> Any:
        raise RaftmapError("KERAS_BACKEND is jax, on which raftmap only predicts with a model folder; unset it.")


tf: Any = _Absent()

with native_logs_hidden():
    import keras

    if _ON_JAX:
        import jax

        GPUS = [device for device in jax.local_devices() if device.platform == "gpu"]
    else:
        import tensorflow

        tf = tensorflow
        tf.get_logger().setLevel("ERROR")
        GPUS = tf.config.list_physical_devices("GPU")


def gpu_half_precision() -> str | None:
    """The half precision that the first GPU computes natively: bfloat16 from Ampere on, and float16 from Volta."""
    if _ON_JAX:
        major = float(GPUS[0].compute_capability)
    else:
        major = tf.config.experimental.get_device_details(GPUS[0]).get("compute_capability", (0, 0))[0]
    return "bfloat16" if major >= 8 else "float16" if major >= 7 else None


def accelerator() -> list[str]:
    """The kind of device that Keras computes on, as precision checks record it."""
    return [keras.backend.backend(), *(["GPU", gpu_half_precision() or "float32"] if GPUS else ["CPU"])]


def use_exact_float32() -> None:
    """Recent GPUs would otherwise round float32 to 10 bits."""
    if _ON_JAX:
        jax.config.update("jax_default_matmul_precision", "float32")
    else:
        tf.config.experimental.enable_tensor_float_32_execution(False)


def compile_function(
    function: Callable, xla: bool, any_size: tuple[tuple[int | None, ...], str] | None = None
) -> Callable:
    """A function of tensors as one graph. It is traced for each shape, unless `any_size` gives a loose one."""
    if _ON_JAX:
        return jax.jit(function)
    return tf.function(function, any_size and [tf.TensorSpec(*any_size)], autograph=False, jit_compile=xla)


def freeze(function: Any) -> Any:
    """A concrete function with its variables as constants. TensorFlow has no public name for this."""
    from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2

    return convert_variables_to_constants_v2(function)
