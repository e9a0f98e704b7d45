"""One fit of a model to some of a corpus's samples."""

from __future__ import annotations

import dataclasses
import json
from dataclasses import dataclass
from typing import Any

import pandas as pd

from .. import __version__
from .._base.checks import integer, one_of, positive
from .._base.threads import blas_limit
from ..c3d import Preset, devices
from ..model import Affect, Expressions, Model, ModelLike, load_model
from ..model.actions import Actions
from ..network import Dense
from . import actions, affect, expression, features
from .corpus import Corpus
from .design import Design
from .goal import Goal
from .workers import Workers


@dataclass(frozen=True)
class Recipe:
    """The options of `train` that say how to fit."""

    features: ModelLike = "default"
    center_subjects: bool = False
    refit_shape: bool = False
    dynamics: affect.Dynamics = dataclasses.field(default_factory=affect.Dynamics)
    seed: int = 0
    schedule: actions.Schedule = dataclasses.field(default_factory=actions.Schedule)

    def __post_init__(self) -> None:
        order, hidden, lag, _ = self.dynamics
        integer(self.seed, "seed", 0)
        integer(order or 0, "order", 0, 16)
        integer(hidden or 0, "hidden", 0, 1000)
        positive(lag or 0, "lag", or_zero=True)
        if not isinstance(self.schedule.preset, Preset):
            one_of(self.schedule.preset, "preset", actions.PRESETS)
        integer(self.schedule.steps, "steps")
        devices.choose(self.schedule.device, 1)
        if not self.learns_features:
            load_model(self.features)
            if self.refit_shape:
                raise ValueError(f"refit_shape needs features from {', '.join(features.KINDS)}")

    @property
    def learns_features(self) -> bool:
        """Whether the features depend on the samples."""
        return self.features in features.KINDS

    def check(self, goal: Goal) -> None:
        """Raise if this cannot be done with these labels."""
        if goal.task == "actions" and (self.center_subjects or self.learns_features):
            raise ValueError("action units have a network of their own: choose it with preset")
        if self.center_subjects and not goal.has_subjects:
            raise ValueError("centring subjects needs a subject column")

    def design(self, corpus: Corpus, samples: pd.DataFrame, pool: Workers) -> Design:
        """The features of the whole corpus. Those that are learned see only `samples`."""
        if not self.learns_features:
            return Design(corpus, load_model(self.features), pool)
        with blas_limit(pool.threads):
            learned = features.learn(
                str(self.features), corpus, samples, self.refit_shape, self.seed, pool.threads
            )
        return Design(corpus, Model(learned), pool)

    def head(
        self, design: Design, samples: pd.DataFrame, goal: Goal
    ) -> tuple[Expressions | Affect | Actions, dict[str, Any]]:
        """The part of a model that `goal` asks for, and what validation chose."""
        if goal.task == "expression":
            return expression.fit(design, samples, goal, self.seed)
        if goal.task == "actions":
            return actions.fit(design, samples, goal, self.schedule, self.seed)
        return affect.fit(design, samples, goal, self.dynamics, self.seed)

    def model(self, corpus: Corpus, goal: Goal, pool: Workers) -> Model:
        """Fit to all samples. Other tasks' heads stay, if the features came with them."""
        samples = corpus.samples
        design = self.design(corpus, samples, pool)
        part, chosen = self.head(design, samples, goal)

        if not isinstance(part, Actions):
            part = dataclasses.replace(
                part, relative=self._relative(design, goal, part.head, chosen)
            )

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
        changes: dict[str, Any] = {"expressions" if goal.task == "expression" else goal.task: part}
        return dataclasses.replace(design.model, notes=json.dumps(summary), **changes)

    def _relative(
        self, design: Design, goal: Goal, head: Dense, chosen: dict[str, Any]
    ) -> Dense | None:
        """A baseline stands for a neutral face, and so is given what such a face gets."""
        samples, neutral = design.corpus.samples, design.model.neutral
        if self.center_subjects:
            neutral = None if neutral is None else neutral - design.means(samples)[0]
            design = design.centred()
            if goal.task == "affect":
                rated = affect.rated(design, samples, goal)
                head = affect.regression(design, rated, goal, chosen["lag"], self.seed).head()
            else:
                head = expression.fit(design, samples, goal, self.seed)[0].head
        calm = samples[goal.labels["expression"].to_numpy()[samples["label"]] == "neutral"]
        neutral = design.means(calm)[0] if len(calm) else neutral
        return None if neutral is None else Dense(head.weights, head(neutral))
