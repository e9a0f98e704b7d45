"""One fit of a model to some of a corpus's samples."""

from __future__ import annotations

import dataclasses
import json
from dataclasses import dataclass
from typing import Any

import pandas as pd

from .. import __version__, _threads
from .._checks import integer, positive
from ..model import Affect, Expressions, Model, ModelLike, load_model
from ..network import Dense
from . import affect, expression, features
from .corpus import Corpus, Workers
from .design import Design
from .goal import Goal


@dataclass(frozen=True)
class Recipe:
    """The options of `train` that say how to fit."""

    features: ModelLike = "default"
    center_subjects: bool = False
    refit_shape: bool = False
    dynamics: affect.Dynamics = dataclasses.field(default_factory=affect.Dynamics)
    seed: int = 0

    def __post_init__(self) -> None:
        order, hidden, lag, _ = self.dynamics
        integer(self.seed, "seed", 0)
        integer(order or 0, "order", 0, 16)
        integer(hidden or 0, "hidden", 0, 1000)
        positive(lag or 0, "lag", or_zero=True)
        if self.features not in features.KINDS:
            load_model(self.features)
            if self.refit_shape:
                raise ValueError(f"refit_shape needs features from {', '.join(features.KINDS)}")

    def check(self, goal: Goal) -> None:
        """Raise if this cannot be done with these labels."""
        if self.center_subjects and not goal.has_subjects:
            raise ValueError("centring subjects needs a subject column")

    def design(self, corpus: Corpus, samples: pd.DataFrame, pool: Workers) -> Design:
        """The features of the whole corpus. Those that are learned see only `samples`."""
        if self.features not in features.KINDS:
            return Design(corpus, load_model(self.features), pool)
        with _threads.blas_limit(pool.threads):
            learned = features.learn(
                str(self.features), corpus, samples, self.refit_shape, self.seed, pool.threads
            )
        return Design(corpus, Model(learned), pool)

    def head(
        self, design: Design, samples: pd.DataFrame, goal: Goal
    ) -> tuple[Expressions | Affect, dict[str, Any]]:
        """The part of a model that `goal` asks for, and what validation chose."""
        if goal.task == "expression":
            return expression.fit(design, samples, goal, self.seed)
        return affect.fit(design, samples, goal, self.dynamics, self.seed)

    def model(self, corpus: Corpus, goal: Goal, pool: Workers) -> Model:
        """Fit to all samples. The other task's head stays, if the features came with one."""
        samples = corpus.samples
        design = self.design(corpus, samples, pool)
        part, chosen = self.head(design, samples, goal)

        # A baseline stands for a neutral face, and so is given what such a face gets.
        basis = design.centred() if self.center_subjects else design
        head = part.head
        if self.center_subjects:
            centred = self.head(basis, samples, goal)[0]
            head = centred.head
        calm = samples[corpus.labels["expression"].to_numpy()[samples["label"]] == "neutral"]
        neutral = basis.means(calm)[0] if len(calm) else design.model.neutral
        if self.center_subjects and not len(calm) and neutral is not None:
            neutral = neutral - design.means(samples)[0]
        if neutral is not None:
            part = dataclasses.replace(part, relative=Dense(head.weights, head(neutral)))

        summary = {
            "affectcore": __version__,
            "task": goal.task,
            "columns": goal.columns,
            "features": self.features if self.features in (*features.KINDS, "default") else "model",
            "files": samples["file"].nunique(),
            "subjects": samples["subject"].nunique(),
            "faces": len(samples),
            "skipped": {reason: len(names) for reason, names in corpus.skipped.items()},
            "center_subjects": self.center_subjects,
            **chosen,
        }
        changes: dict[str, Any] = {"affect" if goal.task == "affect" else "expressions": part}
        return dataclasses.replace(design.model, notes=json.dumps(summary), **changes)
