"""The small networks that map a state to the next one, or to an observation."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .. import elm
from .._checks import Array, finite
from .._fitted import Fitted

#: The ridge on the hidden units, as a share of their variance
_REGULARIZATION = 1e-3
#: How strongly derivatives drive the hidden units. A few units that spread evenly over the whole
#: state fit no better than a straight line.
_DERIVATIVES = 0.1


@dataclass(frozen=True, eq=False, repr=False)
class StateMap(Fitted):
    """`readout` · [tanh(`weights` · x + `bias`); x; 1], with `weights` (hidden, n)."""

    weights: Array
    bias: Array
    readout: Array

    def __call__(self, x: ArrayLike) -> Array:
        """Map a state (n,), or states (T, n)."""
        state = finite(x, "x", (1, 2), np.float64)
        features = np.concatenate([np.tanh(state @ self.weights.T + self.bias), state], -1)
        return features @ self.readout[:, :-1].T + self.readout[:, -1]

    def jacobian(self, x: ArrayLike) -> Array:
        """The derivative at a state (n,), as (outputs, n)."""
        slopes = 1 - np.tanh(self.weights @ finite(x, "x", (1,), np.float64) + self.bias) ** 2
        units = len(self.bias)
        return self.readout[:, :units] * slopes @ self.weights + self.readout[:, units:-1]

    def plus_input(self, times: float) -> StateMap:
        """This map plus `times` its input."""
        identity = np.eye(*self.readout.shape, k=len(self.bias))
        return StateMap(self.weights, self.bias, self.readout + times * identity)

    def widened(self, n: int) -> StateMap:
        """This map on states of `n` values, of which it ignores those that it did not have."""
        extra = n - self.weights.shape[1]
        readout = np.insert(self.readout, [-1] * extra, 0, axis=1)
        return StateMap(np.pad(self.weights, ((0, 0), (0, extra))), self.bias, readout)


def fit_map(
    x: Array, y: Array, hidden: int, rated: int, seed: int, threads: int | None
) -> tuple[StateMap, Array]:
    """Fit states (T, n) to targets (T, m). Returns the map and its residuals' covariance.

    The first `rated` columns are the ratings themselves, and the rest their derivatives.
    """
    emphasis = np.where(np.arange(x.shape[1]) < rated, 1, _DERIVATIVES)
    layer = elm.random_layer(x, hidden, activation="tanh", emphasis=emphasis, seed=seed)
    features = np.column_stack([np.tanh(x @ layer.weights.T + layer.bias), x])
    # The state enters at a larger scale, so that the ridge hardly shrinks the linear part.
    spread = x.std(0)
    scale = np.concatenate([np.ones(hidden), 30 / np.where(spread > 0, spread, 1)])
    mean, level = features.mean(0), y.mean(0)
    scaled = (features - mean) * scale
    sums = elm.accumulate(scaled, y - level, threads=threads)
    ridge = _REGULARIZATION / max(scaled.var(0).mean(), 1e-12)
    weights = sums.solve(regularization=ridge, threads=threads).weights * scale
    fitted = StateMap(layer.weights, layer.bias, np.column_stack([weights, level - weights @ mean]))
    return fitted, _regularised_covariance(y - fitted(x), y, features.shape[1] + 1)


def _regularised_covariance(residuals: Array, targets: Array, parameters: int) -> Array:
    """Shrunk towards its diagonal, as far as the rows are too few to estimate it."""
    count, width = residuals.shape
    freedom = max(count - parameters, 1)
    covariance = residuals.T @ residuals / freedom
    share = np.clip((width / freedom) ** 2, 1e-4, 1)
    variance = targets.var(0)
    floor = 1e-9 * np.where(variance > 0, variance, variance.max() or 1)
    return (1 - share) * covariance + np.diag(share * covariance.diagonal() + floor)
