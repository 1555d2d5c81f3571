"""Fitting a softmax layer or an SVM to feature vectors, and calibrating its probabilities."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import optimize, special
from threadpoolctl import ThreadpoolController

from raftmap.networks.parameters import Head

STRENGTHS = (1e-1, 1e-2, 1e-3)
"""The weights of the L2 penalty that validation chooses among, for features of unit length on average."""
_ABSENT_LOGIT = -30.0
_ITERATIONS = 100
_TEMPERATURES = (0.05, 20)


@dataclass(frozen=True)
class Calibration:
    """Probabilities are the softmax of `logits / temperature + offsets`."""

    loss: float
    temperature: float
    offsets: np.ndarray


def fit_head(
    kind: str, features: np.ndarray, labels: np.ndarray, weights: np.ndarray, class_count: int, strength: float
) -> Head:
    """A `softmax` or `svm` head for features [images, values], each image counting by its weight."""
    mean, spread = features.mean(axis=0), features.std(axis=0)
    # A feature that is nearly constant in training must not be magnified without bound.
    scale = 1 / (spread + 0.1 * spread.mean() + 1e-12)
    blank = Head(mean, scale, np.zeros((len(mean), class_count), np.float32), np.zeros(class_count, np.float32))
    return (_fit_svm if kind == "svm" else refit_softmax)(blank, features, labels, weights, strength)


# NumPy and SciPy each bring a pool of threads, and on work this small the two fight: it took ten times as long.
@ThreadpoolController().wrap(limits=1, user_api="blas")
def refit_softmax(start: Head, features: np.ndarray, labels: np.ndarray, weights: np.ndarray, strength: float) -> Head:
    """Minimise weighted cross-entropy, plus a penalty on how far the kernel moves from that of `start`.

    scikit-learn has no such penalty, and takes several times as long over each of the dozens of fits in a run.
    """
    used, classes = np.flatnonzero(start.scale), len(start.bias)
    x, width = features[:, used], len(used)
    x -= start.mean[used]
    x *= start.scale[used]
    base, rows = x @ start.kernel[used], np.arange(len(x))
    unit, present = np.float32(width**-0.5), np.bincount(labels, minlength=classes) > 0
    base[:, ~present], weights = _ABSENT_LOGIT, (weights / weights.mean()).astype(np.float32)
    # The kernel moves only within the span of the images, so with few of them their own basis is smaller and as good.
    basis = None
    if len(x) < width:
        lengths, vectors = np.linalg.eigh(x @ x.T)
        vectors, lengths = vectors[:, (kept := lengths > 1e-6 * lengths[-1])], np.sqrt(lengths[kept])
        basis, x = (x, vectors / lengths), vectors * lengths
    # Scaled by the curvature, so that the optimiser meets all directions alike.
    step = np.append(0.05 * np.einsum("ij,ij->j", x, x) * unit**2 + strength, 0.05 * len(x)).astype(np.float32) ** -0.5

    def objective(flat: np.ndarray) -> tuple[float, np.ndarray]:
        change = flat.reshape(-1, classes).astype(np.float32) * step[:, None]
        log_p = special.log_softmax(base + x @ change[:-1] * unit + change[-1], axis=1)
        errors = np.exp(log_p)
        errors[rows, labels] -= 1
        errors *= weights[:, None]
        gradient = np.vstack([x.T @ errors * unit + strength * change[:-1], errors.sum(axis=0)]) * step[:, None]
        loss = -weights @ log_p[rows, labels] + strength / 2 * np.sum(change[:-1] ** 2)
        return float(loss), gradient.ravel().astype(np.float64)

    options = {"maxiter": _ITERATIONS, "ftol": 1e-4}
    found = optimize.minimize(objective, np.zeros(len(step) * classes), jac=True, method="L-BFGS-B", options=options)
    change = found.x.reshape(-1, classes).astype(np.float32) * step[:, None]
    moved = change[:-1] if basis is None else basis[0].T @ (basis[1] @ change[:-1])
    kernel = np.zeros_like(start.kernel)
    kernel[used] = (start.kernel[used] + moved * unit) * present
    return replace(start, kernel=kernel, bias=np.where(present, change[-1], np.float32(_ABSENT_LOGIT)))


def _fit_svm(blank: Head, features: np.ndarray, labels: np.ndarray, weights: np.ndarray, strength: float) -> Head:
    """One machine for each class against the rest, with a Gaussian kernel."""
    from sklearn.svm import SVC

    x = (features - blank.mean) * blank.scale
    x /= np.linalg.norm(x, axis=1, keepdims=True).clip(1e-12)
    similarity = np.exp(2 * x @ x.T - 2)
    kernel, bias = np.zeros((len(x), len(blank.bias)), np.float32), np.full(len(blank.bias), _ABSENT_LOGIT, np.float32)
    for class_id in np.unique(labels):
        machine = SVC(C=0.1 / strength, kernel="precomputed").fit(
            similarity, labels == class_id, weights / weights.mean()
        )
        kernel[machine.support_, class_id], bias[class_id] = machine.dual_coef_[0], machine.intercept_[0]
    used = kernel.any(axis=1)
    return replace(blank, kernel=kernel[used], bias=bias, support=x[used])


def calibrate(logits: np.ndarray, labels: np.ndarray, shift: np.ndarray | None = None) -> Calibration:
    """The temperature at which held-out logits give the least cross-entropy (Guo et al. 2017).

    `shift` is the log of each class's real share over its share in training. As much of it is added as helps.
    """
    count, classes = logits.shape
    # Platt's soft targets: a few images that are all right are no ground for certainty.
    targets = np.full(logits.shape, 1 / (count + 2) / (classes - 1))
    targets[np.arange(count), labels] = (count + 1) / (count + 2)
    known, shift = logits.max(axis=0) > _ABSENT_LOGIT / 2, np.zeros(classes) if shift is None else shift
    scored = np.ix_(known[labels], known)

    def attempt(offsets: np.ndarray) -> Calibration:
        def loss(log_temperature: float) -> float:
            log_p = special.log_softmax(logits[scored] / np.exp(log_temperature) + offsets[known], axis=1)
            return -np.sum(targets[scored] * log_p) / count

        found = optimize.minimize_scalar(loss, bounds=np.log(_TEMPERATURES), method="bounded")
        return Calibration(float(found.fun), float(np.exp(found.x)), offsets)

    return min((attempt(part * shift) for part in np.linspace(0, 1, 5 if shift.any() else 1)), key=lambda c: c.loss)


def calibration_error(called: np.ndarray, confidence: np.ndarray, labels: np.ndarray) -> float:
    """The mean gap between confidence and accuracy, within each called class and each of five bands of confidence."""
    cells = 5 * called + np.minimum(confidence * 5, 4).astype(int)
    return float(np.abs(np.bincount(cells, confidence - (called == labels))).sum() / len(labels))
