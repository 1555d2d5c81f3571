"""Estimates from a stratified random sample.

These are the estimators of Stehman (2014), for which strata need not be the map's classes. Where they are, the
estimates are those of Olofsson et al. (2014).
"""

import numpy as np

Z_95 = 1.96


class StratifiedSample:
    """Points by stratum. Every stratum with any area has points, and at least two unless it is a single pixel."""

    def __init__(self, stratum: np.ndarray, areas: np.ndarray) -> None:
        self._stratum = stratum
        self._points = np.bincount(stratum, minlength=len(areas))
        self._shares = areas / areas.sum()
        self.weights = self._shares[stratum] / self._points[stratum]
        """The share of the whole area that each point stands for."""

    def mean(self, values: np.ndarray) -> tuple[float, float]:
        """The mean over the whole area of a value known at each point, and the half-width of its 95% interval."""
        points = np.maximum(self._points, 1)
        means = np.bincount(self._stratum, values, len(points)) / points
        squares = np.bincount(self._stratum, (values - means[self._stratum]) ** 2, len(points))
        variance = self._shares**2 @ (squares / np.maximum(points - 1, 1) / points)
        return float(self._shares @ means), Z_95 * float(np.sqrt(variance))

    def ratio(self, top: np.ndarray, bottom: np.ndarray) -> tuple[float, float]:
        """The ratio of two means with its half-width, or zeros where there is nothing to divide by."""
        divisor = self.mean(bottom)[0]
        if not divisor:
            return 0.0, 0.0
        ratio = self.mean(top)[0] / divisor
        return ratio, self.mean(top - ratio * bottom)[1] / divisor

    def unseen(self, found: np.ndarray) -> np.ndarray:
        """For each stratum in which no point is `found`, the share of the whole area that could still be there.

        Such a stratum adds nothing to an interval. This is its one-sided 95% bound, about 3 in its number of points.
        """
        none = (np.bincount(self._stratum, found, len(self._points)) == 0) & (self._points > 0)
        return none * self._shares * (1 - 0.05 ** (1 / np.maximum(self._points, 1)))
