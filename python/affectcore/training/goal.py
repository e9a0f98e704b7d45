"""What is to be learned from a data set, and the labels that say it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .._base.checks import Array, finite, one_of
from ..errors import InputError
from ..inputs import datasets
from ..inputs.sheets import key
from ..model import Model
from ..tables.rows import is_reserved

TASKS = ("expression", "affect", "actions")
STANDARD = ("valence", "arousal")
MAX_CLASSES = 100


@dataclass(frozen=True)
class Goal:
    """`columns` are classes, action units, or rated dimensions with their (m, 2) `limits`.

    Every row of `labels` has a label for the task, and a subject.
    """

    task: str
    columns: tuple[str, ...]
    limits: Array
    labels: pd.DataFrame
    unlabelled: list[str]
    has_subjects: bool


def read_goal(
    data: datasets.DataLike,
    layout: str | None,
    task: str | None,
    target: str | Sequence[str] | None,
    scale: Sequence[float] | None,
    model: Model | None = None,
) -> Goal:
    """Read `data`. Without a `task`, it is expression if the data has classes and no `target`.

    A `model` that is to be scored gives the dimensions and their limits.
    """
    targets = [target] if isinstance(target, str) else list(target or ())
    targets = [key(name) if key(name) in STANDARD else name for name in targets]
    own = model.affect.dimensions if model and model.affect else STANDARD
    dataset = datasets.read(data, layout, targets or own)
    labels = dataset.labels.copy()
    has_subjects = bool((labels["subject"] != "").all())
    if not has_subjects:
        labels["subject"] = labels["file"]
    classed = labels["expression"] != ""
    task = task or ("expression" if classed.any() and not targets and scale is None else "affect")

    if one_of(task, "task", TASKS) == "actions":
        limits, units = np.empty((0, 2)), [n for n in dataset.ratings if re.fullmatch(r"AU\d+", n)]
        if not (columns := sorted({name.upper() for name in targets} or units, key=_number)):
            raise InputError("the labels hold no column such as AU12")
        for name in columns:
            if name not in units or labels[name].min() < 0:
                raise InputError(f"the labels hold no {name}, or it is negative")
            # Intensities run from 0 to 5, and count as present from 2.
            labels[name] = (
                (labels[name] >= (2 if labels[name].max() > 1 else 0.5))
                .where(labels[name].notna())
                .astype(float)
            )
        used = labels[columns].notna().any(axis=1)
    elif task == "expression":
        columns, limits, used = (
            sorted(set(labels["expression"][classed])),
            np.empty((0, 2)),
            classed,
        )
        if targets or scale is not None:
            raise ValueError("target and range are for task='affect'")
        if not 2 - bool(model) <= len(columns) <= MAX_CLASSES:
            raise InputError(
                f"the labels must hold 2 to {MAX_CLASSES} expressions, not {len(columns)}"
            )
    else:
        columns = targets or [name for name in own if name in dataset.ratings]
        if not columns or set(columns) - set(dataset.ratings):
            absent = " or ".join(sorted(set(targets or own) - set(dataset.ratings)))
            raise InputError(f"the labels hold no ratings of {absent}")
        limits = np.array([_rescale(labels, name, scale, model) for name in columns])
        used = labels[columns].notna().any(axis=1)
    unlabelled = dataset.unlabelled + sorted(set(labels["file"]) - set(labels["file"][used]))
    labels = labels[used].reset_index(drop=True)
    return Goal(task, tuple(columns), limits, labels, unlabelled, has_subjects)


def _number(unit: str) -> tuple[int, str]:
    return len(unit), unit


def _rescale(
    labels: pd.DataFrame, name: str, scale: Sequence[float] | None, model: Model | None
) -> Array:
    """Check a column against its scale, and return its limits. Valence and arousal move to ±1."""
    if is_reserved(name):
        raise ValueError(f"a target cannot be called {name}, since the results use such a column")
    if scale is None and model and model.affect and name in model.affect.dimensions:
        scale = model.affect.limits[model.affect.dimensions.index(name)]
    limits = finite((-1, 1) if scale is None else scale, "range", (1,), float)
    if len(limits) != 2 or limits[0] >= limits[1]:
        raise ValueError(f"range must be the lowest and the highest rating, not {scale}")
    low, high = limits
    if len(outside := labels[(labels[name] < low) | (labels[name] > high)]):
        raise InputError(
            f"{name} is {outside[name].iloc[0]:g} for {outside['file'].iloc[0]}, outside "
            f"{low:g} to {high:g}: state the scale with --range LOW HIGH, or range=(low, high)"
        )
    if name not in STANDARD:
        return limits
    labels[name] = (labels[name] - low) / (high - low) * 2 - 1
    return np.array([-1.0, 1.0])
