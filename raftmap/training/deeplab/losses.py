"""What training minimises."""

from typing import Any

from raftmap.backends.tensorflow import tf


def segmentation_loss(mask: Any, logits: Any, dice_weight: float) -> Any:
    """Cross-entropy plus soft Dice, over labelled pixels. Dice weighs each class in the batch alike, however rare."""
    classes = logits.shape[-1]
    # Classes first: reductions along a last axis of two are slow on a CPU.
    logits = tf.transpose(tf.reshape(logits, (-1, classes)))
    truth = tf.one_hot(tf.reshape(mask, (-1,)), classes, axis=0)  # All zero where the mask is 255.
    log_p = logits - tf.reduce_logsumexp(logits, axis=0, keepdims=True)
    p = tf.exp(log_p) * tf.reduce_sum(truth, axis=0, keepdims=True)
    counts = tf.reduce_sum(truth, axis=1)
    cross_entropy = -tf.reduce_sum(truth * log_p) / tf.maximum(tf.reduce_sum(counts), 1)
    dice = (2 * tf.reduce_sum(p * truth, axis=1) + 1) / (tf.reduce_sum(p, axis=1) + counts + 1)
    present = tf.cast(counts > 0, tf.float32)
    return cross_entropy + dice_weight * tf.reduce_sum((1 - dice) * present) / tf.maximum(tf.reduce_sum(present), 1)
