"""Ridge regression whose strength is chosen on held-out subjects."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pandas as pd

from .. import elm
from .._checks import Array
from ..errors import InputError
from ..network import Dense
from .design import Design

RIDGES = (0.003, 0.03, 0.3, 1.0, 3.0, 10.0)
_FOLDS = 5


def deal(groups: Array, folds: int, seed: int) -> Array:
    """A fold for each row, such that no group is in two."""
    names, index = np.unique(groups, return_inverse=True)
    return (np.random.default_rng(seed).permutation(len(names)) % folds)[index]


def inner_folds(samples: pd.DataFrame, seed: int) -> Array:
    """By subject or, for one person, by label or else by time."""
    for column in ("subject", "track"):
        if samples[column].nunique() > 1:
            return deal(samples[column].to_numpy(), _FOLDS, seed)
    if len(samples) < 4 * _FOLDS:
        raise InputError("there are too few labelled faces to learn from")
    return np.arange(len(samples)) * _FOLDS // len(samples)


class Fit(NamedTuple):
    """The `head`, what was chosen, and each sample's estimate by a head that did not see it."""

    head: Dense
    ridge: float
    variant: int
    estimates: Array
    quality: Array
    folds: Array


def fit(design: Design, samples: pd.DataFrame, targets: Array, weights: Array, seed: int) -> Fit:
    """Regress onto the best of several variants of the targets, given as (N, variants, m)."""
    folds, threads = inner_folds(samples, seed), design.workers.threads
    (origin,) = design.means(samples.iloc[:: len(samples) // 200 + 1])
    flat = targets.reshape(len(targets), -1)
    held = [folds == fold for fold in range(folds.max() + 1)]
    parts = [design.sums(samples[own], flat[own], weights[own], origin) for own in held]

    def others(fold: int) -> elm.RidgeSums:
        rest = parts[:fold] + parts[fold + 1 :]
        return sum(rest[1:], rest[0])

    errors = np.zeros((len(RIDGES), flat.shape[1]))
    for fold, own in enumerate(parts):
        rest = others(fold)
        errors += [own.squared_error(rest.solve(regularization=r, threads=threads)) for r in RIDGES]
    scores = (errors / (flat.var(0) + 1e-12)).reshape(len(RIDGES), *targets.shape[1:]).sum(2)
    best, variant = map(int, np.unravel_index(scores.argmin(), scores.shape))

    def solve(sums: elm.RidgeSums) -> Dense:
        head = sums.solve(regularization=RIDGES[best], threads=threads)
        own = slice(variant * targets.shape[2], (variant + 1) * targets.shape[2])
        return Dense(head.weights[own], head.bias[own])

    estimates, quality = np.empty((len(samples), targets.shape[2])), np.empty(len(samples))
    for fold, rows in enumerate(held):
        estimates[rows], quality[rows] = design.outputs(samples[rows], solve(others(fold)))
    return Fit(solve(others(0) + parts[0]), RIDGES[best], variant, estimates, quality, folds)


def even_weights(samples: pd.DataFrame) -> Array:
    """Each label counts once, however many frames it covers."""
    return 1 / samples.groupby("track")["track"].transform("size").to_numpy(float)
