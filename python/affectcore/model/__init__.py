"""A whole model: features, and the heads that read them."""

from __future__ import annotations

import functools
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from .. import storage
from .._base.checks import Array, integer
from .._base.fitted import Fitted
from ..dekf import Kalman
from ..errors import ModelError
from ..network import Dense
from .actions import Actions
from .features import Features

SHIPPED = ("default", "curl")
ASSETS = Path(__file__).parents[1] / "assets"


@dataclass(frozen=True, eq=False, repr=False)
class Expressions(Fitted):
    """`head` maps features to a logit for each of `classes`.

    `relative` does so for features from which the person's own neutral ones were subtracted.
    """

    classes: tuple[str, ...]
    head: Dense
    relative: Dense | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Affect(Fitted):
    """`head` maps features to what `kalman` observes. `limits` (m, 2) bound its `dimensions`.

    `relative` stands in for `head`, as in `Expressions`.
    """

    dimensions: tuple[str, ...]
    limits: Array
    head: Dense
    kalman: Kalman
    relative: Dense | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Model(Fitted):
    """Everything that turns a tracked face into estimates.

    `neutral` holds the features of a typical neutral face. `cover` maps features to the share of
    the face that is hidden. `notes` is JSON that says what the model learned from.
    """

    features: Features
    expressions: Expressions | None = None
    affect: Affect | None = None
    neutral: Array | None = None
    cover: Dense | None = None
    notes: str = "{}"
    actions: Actions | None = None

    @property
    def summary(self) -> dict[str, Any]:
        """What the model learned from, and the settings that validation chose."""
        return json.loads(self.notes)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to one file, atomically."""
        storage.save(self, path)


ModelLike = Model | str | os.PathLike[str] | None


def load_model(model: ModelLike = None) -> Model:
    """Return a shipped model by its name, or read a model file."""
    if isinstance(model, Model):
        return model
    if model is None or model in SHIPPED:
        return _shipped(str(model or SHIPPED[0]))
    if not isinstance(model, str | os.PathLike) or not Path(model).exists():
        raise ModelError(f"there is no model {model}: give a model file, or {' or '.join(SHIPPED)}")
    loaded = storage.load(model, Model)
    try:
        _try_out(loaded)
    except (ValueError, TypeError, IndexError, AttributeError, MemoryError) as error:
        raise ModelError(f"{model} is damaged: its parts do not fit together ({error})") from error
    return loaded


def _try_out(model: Model) -> None:
    """Read one blank face, so that a faulty file fails now and not in the middle of a job."""
    integer(model.features.canonical.size, "size", 1, 1024)
    features = model.features(np.ones((1, 8, 8)), model.features.canonical.reference[None], 1)
    if model.neutral is not None:
        features = features + model.neutral.reshape(features.shape)
    if model.cover:
        model.cover(features)
    if heads := model.expressions:
        for head in filter(None, (heads.head, heads.relative)):
            head(features).reshape(len(heads.classes))
    if affect := model.affect:
        for head in filter(None, (affect.head, affect.relative)):
            mean = affect.kalman.filter(head(features)).mean
            mean[0, range(len(affect.dimensions))].clip(*affect.limits.T)
    if units := model.actions:
        blank = np.zeros((1, *units.detector.preset.size))
        units.columns(units.detector.predict(blank, threads=1))
    dict(model.summary)


def actions_of(model: Model) -> Actions:
    """The model's own detector of action units, or else the shipped one."""
    return model.actions or _shipped_actions()


@functools.cache
def _shipped_actions() -> Actions:
    return storage.load(ASSETS / "actions.detector", Actions)


@functools.cache
def _shipped(name: str) -> Model:
    return storage.load(ASSETS / f"{name}.model", Model)
