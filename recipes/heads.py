"""The closed-form heads and the filter, over either model's features."""

from __future__ import annotations

import numpy as np
from scipy.ndimage import gaussian_filter1d

from affectcore import dekf, elm, metrics
from affectcore._base.checks import Array
from affectcore.model import Affect, Expressions, Model, geometry
from affectcore.model.affect import doubt_at
from affectcore.model.features import Features
from affectcore.network import Dense
from affectcore.training.filters import from_stills

from .degrade import degrade
from .faces import CLASSES, Faces, join

DIMENSIONS = ("valence", "arousal")
RIDGES = (0.003, 0.01, 0.03, 0.1, 0.3, 1.0)
#: What a face of each set counts for. A speech clip's label fits too few of its frames.
WORTH = {"ferplus": 1.0, "diffusionfer": 1.0, "london": 3.0, "javanese": 0.0}
#: Classes count by their frequency to this power, which trades a little accuracy for recall.
BALANCE = -0.35
#: A baseline removes the differences between people. So a departure from it says more, and is
#: weighed against a neutral face that is less emphatic than a typical one.
BASELINE_GAIN, BASELINE_ANCHOR = 3.0, 0.5


def fit(features: Features, sets: dict[str, Faces], hidden: int = 20) -> Model:
    """Fit every head. `hidden=0` gives the linear filter."""
    sparse = {**sets, "javanese": sets["javanese"][::5]}
    faces = join(*(part.where("not mirrored or set != 'ferplus'") for part in sparse.values()))
    x = features(faces.patches, faces.points)
    calm = faces.table[faces.table["neutral"] >= 0.8].groupby("set").groups
    neutral = np.mean([x[rows].mean(0) for rows in calm.values()], 0)

    cover = fit_cover(features, faces)
    head, rated, estimates = fit_ratings(x, faces)
    shown = features.read(rated.patches, rated.points)
    doubt = doubt_at(geometry.quality(shown, cover, *rated.column("side", "confidence").T))
    clips = sets["javanese"].where("not mirrored")
    frames = head(features(clips.patches, clips.points))
    tracks = [frames[rows] for rows in clips.table.groupby("item").indices.values()]
    limits, motion = np.array([[-1.0, 1.0]] * 2), fit_motion(tracks, hidden)
    kalman = from_stills(rated.column(*DIMENSIONS), estimates, doubt, limits, motion, hidden)
    affect = Affect(DIMENSIONS, limits, head, kalman, Dense(head.weights, head(neutral)))
    return Model(features, fit_expressions(x, faces, neutral), affect, neutral, cover)


def fit_expressions(x: Array, faces: Faces, neutral: Array) -> Expressions:
    """Ridge regression on the shares of votes, and then calibration on the tune split."""
    shares, tune = faces.column(*CLASSES), faces.column("split") == "tune"
    worth = faces.table["set"].map(WORTH).to_numpy()
    sums = elm.accumulate(x, shares, weights=worth * ~tune, origin=x.mean(0))
    balanced = (worth * (shares @ shares.mean(0) ** BALANCE))[tune]

    def calibrated(ridge: float) -> Dense:
        scores = sums.solve(regularization=ridge)
        return scores.then(elm.calibrate(scores(x[tune]), shares[tune], weights=balanced))

    def surprise(head: Dense) -> float:
        return -balanced @ (shares[tune] * np.log(elm.softmax(head(x[tune])) + 1e-9)).sum(1)

    head = min(map(calibrated, RIDGES), key=surprise)
    return Expressions(
        CLASSES, head, Dense(BASELINE_GAIN * head.weights, BASELINE_ANCHOR * head(neutral))
    )


def fit_ratings(x: Array, faces: Faces) -> tuple[Dense, Faces, Array]:
    """The head for valence and arousal, and the tune faces with their out-of-fold estimates.

    Only generated faces are rated. So real ones join them, model-labelled with the mean rating of
    the classes that they were voted into.
    """
    ratings, shares = faces.column(*DIMENSIONS), faces.column(*CLASSES)
    rated, tune = ~np.isnan(ratings[:, 0]), faces.column("split") == "tune"
    rated_shares = shares[rated & ~tune]
    known = rated_shares.any(0)
    typical = (rated_shares.T @ ratings[rated & ~tune])[known] / rated_shares.sum(0)[known, None]
    real = ~rated & (shares[:, known].sum(1) > 0.7) & (faces.column("set") != "javanese")
    guessed = shares[real][:, known] @ typical / shares[real][:, known].sum(1, keepdims=True)

    origin, fold = x.mean(0), faces.column("item") % 4
    worth = np.full(real.sum(), 0.15 * rated.sum() / real.sum())
    base = elm.accumulate(x[real], guessed, weights=worth, origin=origin)
    base += elm.accumulate(x[rated & ~tune], ratings[rated & ~tune], origin=origin)
    held = np.flatnonzero(rated & tune & ~faces.column("mirrored"))
    parts = [held[fold[held] == k] for k in range(4)]
    sums = [elm.accumulate(x[rows], ratings[rows], origin=origin) for rows in parts]
    estimates = {ridge: np.empty_like(ratings) for ridge in RIDGES}
    for k, rows in enumerate(parts):
        others = sum(sums[:k] + sums[k + 1 :], base)
        for ridge in RIDGES:
            estimates[ridge][rows] = others.solve(regularization=ridge)(x[rows])
    best = min(RIDGES, key=lambda r: metrics.rmse(ratings[held], estimates[r][held]).mean())
    return sum(sums, base).solve(regularization=best), faces[held], estimates[best][held]


def fit_cover(features: Features, faces: Faces) -> Dense:
    """The share hidden, learned from faces with things drawn in front of them."""
    some = faces.where("split == 'train'")[::3]
    patches, hidden = degrade(some.patches, np.random.default_rng(0), covers=0.5)
    return elm.fit(features(patches, some.points), hidden, 0, regularization=0.03).readout


def fit_motion(tracks: list[Array], hidden: int) -> tuple[dekf.StateMap, Array]:
    """The transition and Q, from the model's own estimates for real clips."""
    random = np.random.default_rng(0)
    # Shifted all over the plane, so that no expression is learned to fade while it is held.
    moves = [gaussian_filter1d(track - track.mean(0), 1, axis=0) for track in tracks]
    shifted = [move + random.uniform(-1, 1, 2) for move in moves for _ in range(8)]
    return dekf.fit_transition(shifted, order=0, hidden=hidden)[:2]
