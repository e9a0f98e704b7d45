"""A whole model: features, and the heads that read them."""

from __future__ import annotations

import functools
import os
from dataclasses import dataclass
from pathlib import Path

from . import storage
from ._checks import Array
from ._fitted import Fitted
from .dekf import Kalman
from .errors import ModelError
from .features import Features
from .network import Dense

SHIPPED = ("default", "curl")
ASSETS = Path(__file__).parent / "assets"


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
    """`head` maps features to what `kalman` observes. `limits` (m, 2) bound its `dimensions`."""

    dimensions: tuple[str, ...]
    limits: Array
    head: Dense
    kalman: Kalman


@dataclass(frozen=True, eq=False, repr=False)
class Model(Fitted):
    """Everything that turns a tracked face into estimates.

    `neutral` holds the features of a typical neutral face, to which a `baseline` is moved. `cover`
    maps features to the share of the face that is hidden.
    """

    features: Features
    expressions: Expressions | None = None
    affect: Affect | None = None
    neutral: Array | None = None
    cover: Dense | None = None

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
    return storage.load(model, Model)


@functools.cache
def _shipped(name: str) -> Model:
    return storage.load(ASSETS / f"{name}.model", Model)
