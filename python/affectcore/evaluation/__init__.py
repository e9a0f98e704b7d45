"""Scoring a model on labels, as it is or by cross-validation."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .._base.checks import integer
from ..analysis.pipeline import Progress
from ..c3d import Preset
from ..errors import InputError
from ..inputs.datasets import DataLike
from ..model import Model, ModelLike, actions_of, load_model
from ..tables import writing
from ..training import corpus, ridge, workers
from ..training.actions import Schedule
from ..training.affect import Dynamics
from ..training.design import Design
from ..training.goal import Goal, read_goal
from ..training.recipe import Recipe
from . import scores
from .predictions import beside_labels, predict

__all__ = ["evaluate"]


def evaluate(
    data: DataLike,
    *,
    model: ModelLike = None,
    folds: int | None = None,
    predictions: str | os.PathLike[str] | None = None,
    task: str | None = None,
    features: ModelLike = None,
    center_subjects: bool = False,
    target: str | Sequence[str] | None = None,
    range: Sequence[float] | None = None,
    layout: str | None = None,
    cropped: bool = False,
    refit_shape: bool = False,
    order: int | None = None,
    hidden: int | None = None,
    lag: float | None = None,
    preset: str | Preset | None = None,
    steps: int | None = None,
    device: str | None = None,
    cache: str | os.PathLike[str] | bool = True,
    seed: int = 0,
    threads: int | None = None,
    executor: Any = None,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Score `model` as it is or, with `folds`, train and score on different subjects in turn.

    Without a `task`, expressions and ratings are both scored. `predictions` is a CSV or
    Parquet file for the estimates. Other options are those of `train`.

    Returns `accuracy`, `mean_recall`, `classes` and `confusion`; or `valence_r`, `valence_ccc`,
    `valence_rmse`, `valence_coverage` and so on; or `AU12_accuracy`, `AU12_f1`, `AU12_pr_auc` and
    so on. Each figure has an `_interval` and a `_baseline`.
    """
    if predictions is not None:
        writing.check_format(Path(predictions), [data])
    if folds is None and (
        features or center_subjects or refit_shape or {order, hidden, preset, steps} != {None}
    ):
        raise ValueError(
            "options for training need folds: without them the model is scored as it is"
        )
    if folds is not None and model is not None and features is not None:
        raise ValueError("give model or features, not both")
    fixed = load_model(model) if folds is None else None
    # A named model lends its network, as `features` would for any but the "curl" that it learns.
    kind = features or ("default" if model is None else load_model(model))
    recipe = Recipe(
        kind,
        center_subjects,
        refit_shape,
        Dynamics(order, hidden, lag),
        seed,
        Schedule.of(preset, steps, device, progress),
    )

    result: dict[str, Any] = {"folds": folds}
    found = []
    with workers.start(cache, threads, executor) as pool:
        for goal in _goals(data, layout, task, target, range, fixed):
            recipe.check(goal)
            subjects = goal.labels["subject"].to_numpy(str)
            if folds is not None:
                integer(folds, f"folds, with {len(set(subjects))} subjects,", 2, len(set(subjects)))
            faces = corpus.build(goal, cropped, pool, progress)
            if fixed:
                table = _as_it_is(Design(faces, fixed, pool), goal, lag)
            else:
                dealt = ridge.deal(subjects, folds or 0, seed)
                table = cross_validate(faces, goal, recipe, pool, dealt)
            found.append(table)
            if goal.task == "expression":
                result |= scores.of_expressions(table)
            elif goal.task == "actions":
                result |= scores.of_actions(table, [u for u in goal.columns if f"{u}_p" in table])
            else:
                result |= scores.of_ratings(table, goal.columns)
            result |= {
                f"{goal.task}_count": len(table),
                "subjects": table["subject"].nunique(),
                "each_file_is_a_subject": not goal.has_subjects,
                "skipped": result.get("skipped", {}) | faces.skipped,
            }
    if predictions is not None:
        writing.save(pd.concat(found, ignore_index=True), Path(predictions))
    return result


def _goals(
    data: DataLike,
    layout: str | None,
    task: str | None,
    target: str | Sequence[str] | None,
    scale: Sequence[float] | None,
    model: Model | None,
) -> list[Goal]:
    if task is None and model and not (model.expressions and model.affect):
        task = "expression" if model.expressions else "affect"
    goals = [read_goal(data, layout, task, target, scale, model)]
    if task is None and goals[0].task == "expression":
        rated = goals[0].labels.filter(["valence", "arousal"]).notna().to_numpy().any()
        goals += [read_goal(data, layout, "affect", None, None, model)] if rated else []
    return goals


def _as_it_is(design: Design, goal: Goal, lag: float | None) -> pd.DataFrame:
    model, faces = design.model, design.corpus
    parts: dict[str, Any] = {"expression": model.expressions, "affect": model.affect}
    part = actions_of(model) if goal.task == "actions" else parts[goal.task]
    if part is None:
        raise InputError(f"the model was not trained for {goal.task}")
    lag = model.summary.get("lag", 0) if lag is None else lag
    predicted = predict(design, faces.samples, goal, part, lag)
    return beside_labels(design, goal, predicted, faces.labels.index[faces.readable])


def cross_validate(
    faces: corpus.Corpus, goal: Goal, recipe: Recipe, pool: workers.Workers, folds: Any
) -> pd.DataFrame:
    """Predict each fold of the labels from the others. Those in fold -1 are only trained on."""
    own = folds[faces.samples["label"]]
    parts: list[pd.DataFrame] = []
    for fold in np.unique(own[own >= 0]):
        training, test = faces.samples[own != fold], faces.samples[own == fold]
        if training.empty:
            raise InputError("all the faces that were found are in one fold")
        if recipe.learns_features or not parts:
            design = recipe.design(faces, training, pool)
            design = design.centred() if recipe.center_subjects else design
        part, chosen = recipe.head(design, training, goal)
        parts.append(predict(design, test, goal, part, chosen.get("lag", 0)).assign(fold=fold))
    if not parts:
        raise InputError("no face was found in the files that are to be scored")
    scored = faces.labels.index[faces.readable & (folds >= 0)]
    return beside_labels(design, goal, pd.concat(parts), scored)
