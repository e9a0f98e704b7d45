"""The head for expressions."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from .. import elm
from ..model import Expressions
from . import ridge
from .design import Design
from .goal import Goal


def fit(
    design: Design, samples: pd.DataFrame, goal: Goal, seed: int
) -> tuple[Expressions, dict[str, Any]]:
    """The head, and what validation chose. Each class counts equally."""
    labels = design.corpus.labels["expression"].to_numpy()[samples["label"]]
    shares = (labels[:, None] == np.array(goal.columns, object)).astype(float)
    weights = ridge.even_weights(samples)
    weights = weights / (shares @ (weights @ shares))
    found = ridge.Validation(design, samples, shares, weights, seed).fit()
    logits = elm.calibrate(found.estimates, shares, weights=weights, mix=False)
    return Expressions(goal.columns, found.head.then(logits)), {"regularization": found.ridge}
