"""Means over a map from a stratified sample, with 95% intervals (Olofsson et al. 2014; Stehman 2014)."""

import numpy as np

Z_95 = 1.96


class StratifiedSample:
    """Points by stratum. Every stratum with any area has points, and at least two unless it is a single pixel.

    In a sample by zone, strata of one of the `kinds` are the same ground, such as open water, in different zones.
    """

    def __init__(self, stratum: np.ndarray, areas: np.ndarray, kinds: np.ndarray | None = None) -> None:
        self._stratum, self._kinds = stratum, np.arange(len(areas)) if kinds is None else kinds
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

    def part(self, values: np.ndarray, inside: np.ndarray, shares: np.ndarray, *, signed: bool) -> tuple[float, float]:
        """What a zone adds to `mean`, and its half-width, from which points are inside and each stratum's share there.

        The zone starts from each stratum's mean, and its own points correct that. Parts therefore add up to the whole.
        """
        points = np.maximum(self._points, 1)
        means = np.bincount(self._stratum, values, len(points)) / points
        correction, half_width = self.mean((values - means[self._stratum]) * inside)
        kind = self._kinds[self._stratum]
        count = np.maximum(np.bincount(kind, minlength=self._kinds.max() + 1), 1)
        squares = np.bincount(kind, (values - (np.bincount(kind, values, len(count)) / count)[kind]) ** 2, len(count))
        pooled = (self._shares * shares / points) @ (squares / np.maximum(count - 1, 1))[self._kinds]
        own = (half_width / Z_95) ** 2
        # A zone's few points often meet none of its missed objects, which lowers an area and its variance together.
        # The errors of like ground anywhere then widen the interval. In a `signed` sum, errors fall on both sides.
        variance = own if signed and own > 1e-9 * pooled else max(own, (own + pooled) / 2)
        return float(shares @ means) + correction, Z_95 * float(np.sqrt(variance))

    def unseen(self, found: np.ndarray) -> np.ndarray:
        """For each kind of stratum in which no point is `found`, the share of the area that could still be there.

        Such a stratum adds nothing to an interval. This is its one-sided 95% bound, about 3 in its number of points.
        """
        hits, points, shares = (
            np.bincount(self._kinds, own)
            for own in (np.bincount(self._stratum, found, len(self._points)), self._points, self._shares)
        )
        return ((hits == 0) & (points > 0)) * shares * (1 - 0.05 ** (1 / np.maximum(points, 1)))
