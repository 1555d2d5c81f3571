"""The one place that imports TensorFlow and Keras, so that their start-up logs stay off the user's screen."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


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

with native_logs_hidden():
    import keras
    import tensorflow as tf

    GPUS = tf.config.list_physical_devices("GPU")

tf.get_logger().setLevel("ERROR")

__all__ = ["GPUS", "keras", "native_logs_hidden", "tf"]
