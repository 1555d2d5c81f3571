"""Coarse logits to full-resolution labels, with no full-resolution logits."""

import numpy as np

Labelled = tuple[np.ndarray, np.ndarray | None]
"""Class ids, and if it was asked for the chosen class's probability in per cent: each uint8 [height, width]."""

_CHUNK_VALUES = 1 << 18


def upsample_labels(logits: np.ndarray, factor: int, with_confidence: bool = False) -> Labelled:
    """The argmax of logits [classes, rows, columns] after bilinear upsampling by `factor`, which is 1 or even.

    Every pixel lies in a cell between four logits and is a weighted mean of them. Where one class leads at all four it
    leads throughout, so only the cells along outlines are interpolated.
    """
    if factor == 1:
        return _argmax(logits), _confidence(logits) if with_confidence else None
    padded = np.pad(logits, ((0, 0), (1, 1), (1, 1)), mode="edge")
    coarse = _argmax(padded)
    corner = coarse[:-1, :-1]
    mixed = (corner != coarse[:-1, 1:]) | (corner != coarse[1:, :-1]) | (corner != coarse[1:, 1:])
    labels = corner.repeat(factor, axis=1).repeat(factor, axis=0)
    confidence = np.empty_like(labels) if with_confidence else None

    for output, wanted, reduce in ((labels, mixed, _argmax), (confidence, np.ones_like(mixed), _confidence)):
        if output is None:
            continue
        cells = output.reshape(corner.shape[0], factor, corner.shape[1], factor)
        indexes = np.flatnonzero(wanted)
        chunk = max(_CHUNK_VALUES // (factor**2 * len(logits)), 1)
        for start in range(0, len(indexes), chunk):
            rows, columns = np.divmod(indexes[start : start + chunk], corner.shape[1])
            cells[rows, :, columns, :] = reduce(_interpolate(padded, rows, columns, factor)).transpose(2, 0, 1)

    inner = slice(factor // 2, -(factor // 2))
    return labels[inner, inner], None if confidence is None else confidence[inner, inner]


def _interpolate(logits: np.ndarray, rows: np.ndarray, columns: np.ndarray, factor: int) -> np.ndarray:
    """[classes, factor, factor, cells] for the cells whose top left logits are at `rows`, `columns`."""
    share = ((np.arange(factor, dtype=np.float32) + 0.5) / factor)[:, None]
    flat, index = logits.reshape(len(logits), 1, -1), rows * logits.shape[2] + columns
    top, bottom = (
        flat.take(left, axis=2) * (1 - share) + flat.take(left + 1, axis=2) * share
        for left in (index, index + logits.shape[2])
    )
    return top[:, None] + (bottom - top)[:, None] * share[..., None]


def _argmax(logits: np.ndarray) -> np.ndarray:
    """Over the first axis, plane by plane: `np.argmax` is ten times slower along a short axis."""
    best, labels = logits[0], np.zeros(logits.shape[1:], np.uint8)
    for class_id, plane in enumerate(logits[1:], 1):
        np.copyto(labels, class_id, where=plane > best)
        best = np.maximum(best, plane)
    return labels


def _confidence(logits: np.ndarray) -> np.ndarray:
    return np.rint(100 / np.exp(logits - logits.max(axis=0)).sum(axis=0)).astype(np.uint8)
