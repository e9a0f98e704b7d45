"""The head and the filter for rated dimensions."""

from __future__ import annotations

import itertools
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .. import dekf, metrics
from .._base.checks import Array
from ..errors import InputError
from ..model import Affect, conditions
from ..network import Dense
from . import filters, ridge
from .design import Design
from .goal import Goal
from .matching import TRACE_FPS, trace_slots

#: The reaction lags that are tried, in seconds
LAGS = np.arange(51) / 10


class Dynamics(NamedTuple):
    """The filter's settings. Validation chooses those that are None."""

    order: int | None = None
    hidden: int | None = None
    lag: float | None = None
    #: Observe the features themselves, as the paper does, and not estimates made from them
    raw: bool = False


def fit(
    design: Design, samples: pd.DataFrame, goal: Goal, dynamics: Dynamics, seed: int
) -> tuple[Affect, dict[str, Any]]:
    """The head with its filter, and what validation chose."""
    corpus = design.corpus
    samples = rated(design, samples, goal)
    traced = samples["track"].isin(corpus.traces).to_numpy()
    lag = dynamics.lag
    if lag is None:
        lag = _best_lag(design, samples[traced], goal, seed) if traced.any() else 0.0
    found = regression(design, samples, goal, lag, seed).fit()
    chosen: dict[str, Any] = {"regularization": found.ridge, "lag": float(lag)}
    ratings, doubt = corpus.ratings(samples, goal, lag), conditions.doubt(found.quality)

    if not traced.any():
        shipped = design.model.affect
        same = (
            shipped
            and shipped.dimensions == goal.columns
            and len(shipped.kalman.Q) == len(goal.columns)
        )
        motion = (shipped.kalman.transition, shipped.kalman.Q) if shipped and same else None
        # Frames of one clip repeat one another, and would look like evidence for every wiggle.
        one = samples.reset_index().groupby("track").sample(1, random_state=seed).index
        one = one if len(one) >= 20 else pd.RangeIndex(len(samples))
        hidden = 20 if dynamics.hidden is None else dynamics.hidden
        kalman = filters.from_stills(
            ratings[one], found.estimates[one], doubt[one], goal.limits, motion, hidden, seed
        )
        return Affect(goal.columns, goal.limits, found.head, kalman), chosen

    head, seen = found.head, found.estimates
    if dynamics.raw:
        head = Dense(np.eye(width := head.weights.shape[1]), np.zeros(width))
        seen = design.outputs(samples, head)[0]
    pieces = samples.reset_index().assign(fold=found.folds)[traced].groupby(["fold", "track"])
    times = samples["time"].to_numpy()
    sequences = [
        (fold, *_on_grid(times[rows], ratings[rows], seen[rows], doubt[rows, None]))
        for (fold, _), piece in pieces
        for rows in [piece.index]
    ]
    kalman, chosen["order"], chosen["hidden"] = _best_filter(sequences, goal, dynamics, seed)
    return Affect(goal.columns, goal.limits, head, kalman), chosen


def regression(
    design: Design, samples: pd.DataFrame, goal: Goal, lag: float, seed: int
) -> ridge.Validation:
    """Onto `rated` samples' ratings from `lag` seconds later. A trace counts once a second."""
    traced = samples["track"].isin(design.corpus.traces)
    weights = np.where(traced, 1 / TRACE_FPS, ridge.even_weights(samples))
    targets = design.corpus.ratings(samples, goal, lag, bridge=True)
    return ridge.Validation(design, samples, targets, weights, seed)


def rated(design: Design, samples: pd.DataFrame, goal: Goal) -> pd.DataFrame:
    """The samples that have every rating."""
    kept = samples.iloc[np.flatnonzero(~np.isnan(design.corpus.ratings(samples, goal).sum(1)))]
    if len(kept) < 8:
        raise InputError(f"only {len(kept)} faces have a rating of {' and '.join(goal.columns)}")
    return kept


def _best_lag(design: Design, samples: pd.DataFrame, goal: Goal, seed: int) -> float:
    """From changes within each subject, since differences between them say nothing of time."""
    targets = np.stack([design.corpus.ratings(samples, goal, lag, bridge=True) for lag in LAGS], 1)
    for rows in samples.groupby("subject").indices.values():
        targets[rows] -= targets[rows].mean(0)
    flat = targets.reshape(len(samples), -1)
    errors = ridge.Validation(design.centred(), samples, flat, np.ones(len(samples)), seed).errors
    return LAGS[errors.reshape(-1, *targets.shape[1:]).sum(2).min(0).argmin()]


def _on_grid(times: Array, *columns: Array) -> list[Array]:
    """Rows at even steps, with NaN where there was no face."""
    slots = trace_slots(times)
    slots -= slots[0]
    grids = [np.full((slots[-1] + 1, values.shape[1]), np.nan) for values in columns]
    for grid, values in zip(grids, columns, strict=True):
        grid[slots] = values
    return grids


def _best_filter(
    sequences: list[tuple[Any, ...]], goal: Goal, dynamics: Dynamics, seed: int
) -> tuple[dekf.Kalman, int, int]:
    count, folds = len(goal.columns), sorted({sequence[0] for sequence in sequences})
    ratings, doubt = (np.concatenate([sequence[i] for sequence in sequences]) for i in (1, 3))

    def fit_without(fold: int | None, order: int, hidden: int) -> dekf.Kalman:
        rest = [one for one in sequences if one[0] != fold] or sequences
        states, seen = [one[1] for one in rest], [one[2] for one in rest]
        kalman = dekf.fit(
            states,
            seen,
            order=order,
            hidden=hidden,
            fps=TRACE_FPS,
            iterations=5,
            seed=seed,
            threads=1,
        )
        return kalman if dynamics.raw else filters.unless_misleading(kalman, states, seen)

    def held_out(order: int, hidden: int) -> tuple[float, Array, Array]:
        kalmans = {fold: fit_without(fold, order, hidden) for fold in folds}
        tracks = [kalmans[fold].filter(seen, threads=1) for fold, _, seen, _ in sequences]
        estimates = np.concatenate([t.mean[:, :count] for t in tracks]).clip(*goal.limits.T)
        own = np.concatenate([t.cov.diagonal(axis1=1, axis2=2)[:, :count] for t in tracks])
        known = ~np.isnan(ratings).any(1)
        error = metrics.rmse(ratings[known], estimates[known]) / (ratings[known].std(0) + 1e-12)
        return error.mean(), ((ratings - estimates) / doubt)[known], np.median(own[known], 0)

    orders = (0, 1, 2) if dynamics.order is None else (dynamics.order,)
    sizes = (0, 20) if dynamics.hidden is None else (dynamics.hidden,)
    results = {setting: held_out(*setting) for setting in itertools.product(orders, sizes)}
    order, hidden = min(results, key=lambda setting: results[setting][0])
    _, errors, own = results[order, hidden]
    return filters.with_honest_band(fit_without(None, order, hidden), errors, own, 1), order, hidden
