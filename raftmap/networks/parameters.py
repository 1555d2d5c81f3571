"""What is fitted without a framework: a classifier's head, and maximum likelihood. Each engine builds its own form."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from raftmap.bundle import PARAMETERS_FILE, Bundle, Scaling
from raftmap.networks.design import BACKBONES


@dataclass(frozen=True)
class Head:
    """From features to logits: standardising, for an SVM a Gaussian kernel, and then a linear map."""

    mean: np.ndarray
    scale: np.ndarray
    kernel: np.ndarray
    bias: np.ndarray
    support: np.ndarray | None = None
    """An SVM's support vectors [count, features], of unit length."""

    def logits(self, features: np.ndarray) -> np.ndarray:
        """What the layers of `attach_head` give for features [count, features]."""
        x = (features - self.mean) * self.scale
        if self.support is not None:
            kernel, bias = self.similarity()
            x = np.exp(x / np.linalg.norm(x, axis=1, keepdims=True) @ kernel + bias)
        return x @ self.kernel + self.bias

    def similarity(self) -> tuple[np.ndarray, np.ndarray]:
        """An SVM's exponent, as a kernel and a bias: between unit vectors, -|x - s|^2 is 2 x.s - 2."""
        support = np.asarray(self.support)
        return 2 * support.T, np.full(len(support), -2, np.float32)

    def widened(self, view: slice, width: int) -> Head:
        """A head for `view` of the features as one for all `width`, which ignores the others."""

        def spread(values: np.ndarray) -> np.ndarray:
            whole = np.zeros((width, *values.shape[1:]), np.float32)
            whole[view] = values
            return whole

        if self.support is None:
            return Head(spread(self.mean), spread(self.scale), spread(self.kernel), self.bias)
        return Head(spread(self.mean), spread(self.scale), self.kernel, self.bias, spread(self.support.T).T)


@dataclass(frozen=True)
class Quadratic:
    """Logits `ln p - ln|C| / 2 - (x - m)' C^-1 (x - m) / 2` for each class, in standardised units."""

    means: np.ndarray
    """[classes, bands]."""
    covariances: np.ndarray
    log_priors: np.ndarray

    def linear_maps(self) -> list[np.ndarray]:
        """A kernel [inputs, outputs] and a bias that whiten a pixel for every class, and two that sum the squares."""
        classes, bands = self.means.shape
        whitening = np.linalg.inv(np.linalg.cholesky(self.covariances))
        return [
            whitening.reshape(-1, bands).T,
            -(whitening @ self.means[..., None]).ravel(),
            -0.5 * np.eye(classes).repeat(bands, axis=0),
            self.log_priors - np.linalg.slogdet(self.covariances)[1] / 2,
        ]


def input_scaling(backbone: str) -> Scaling:
    """How 8-bit RGB was standardised in the backbone's pretraining."""
    known = BACKBONES[backbone]
    return Scaling([255 * v for v in known.mean], [255 * v for v in known.std], [0.0] * 3, [255.0] * 3)


def save_parameters(parameters: Head | Quadratic, folder: Path) -> None:
    """Write them into a model folder."""
    np.savez(folder / PARAMETERS_FILE, **{name: own for name, own in vars(parameters).items() if own is not None})


def load_parameters(bundle: Bundle) -> dict[str, np.ndarray]:
    """The fields of a model's `Head` or `Quadratic`."""
    with np.load(io.BytesIO(bundle.read(PARAMETERS_FILE)), allow_pickle=False) as stored:
        return dict(stored)
