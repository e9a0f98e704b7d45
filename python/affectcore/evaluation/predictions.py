"""A model's estimates beside the labels."""

from __future__ import annotations

import numpy as np
import pandas as pd

from .. import c3d, elm
from ..analysis.pipeline import own_threads
from ..errors import InputError
from ..model import Affect, Expressions, conditions
from ..model.actions import Actions
from ..model.filtering import FaceFilter
from ..training.actions import clips
from ..training.design import Design
from ..training.goal import Goal

NO_FACE = "(no face)"


def predict(
    design: Design,
    samples: pd.DataFrame,
    goal: Goal,
    part: Expressions | Affect | Actions,
    lag: float,
) -> pd.DataFrame:
    """A row for each label, or for each frame of a trace, indexed by the label's row."""
    if isinstance(part, Actions):
        return _of_actions(design, samples, goal, part)
    names = part.classes if isinstance(part, Expressions) else part.dimensions
    if unknown := [name for name in goal.columns if name not in names]:
        raise InputError(
            f"the model knows {', '.join(names)}, but not {', '.join(unknown)}: train one on "
            "these labels, or cross-validate with folds"
        )
    outputs, quality = design.outputs(samples, part.head)
    if isinstance(part, Expressions):
        shares = pd.DataFrame(elm.softmax(outputs), columns=list(names))
        means = shares.groupby(samples["label"].to_numpy()).mean()
        return pd.concat([means.idxmax(axis=1).rename("predicted"), means.add_prefix("p_")], axis=1)

    times, doubt = samples["time"].to_numpy(), conditions.doubt(quality)
    estimates = np.empty((len(samples), 2 * len(names)))
    for rows in samples.groupby("track").indices.values():
        estimates[rows] = FaceFilter(part, False).push(outputs[rows], times[rows], doubt[rows])
    table = pd.DataFrame({"timestamp": times}, samples["label"].to_numpy())
    ratings = design.corpus.ratings(samples, goal, lag)
    for name, rated in zip(goal.columns, ratings.T, strict=True):
        own = names.index(name)
        table[name], table[f"{name}_predicted"] = rated, estimates[:, own]
        table[f"{name}_sd"] = estimates[:, len(names) + own]
    traced = samples["track"].isin(design.corpus.traces).to_numpy()
    return pd.concat([table[traced], table[~traced].groupby(level=0).mean()])


def _of_actions(design: Design, samples: pd.DataFrame, goal: Goal, part: Actions) -> pd.DataFrame:
    """A row for each labelled frame, with the units that the labels and the detector share."""
    if not (shared := [unit for unit in goal.columns if unit in part.units]):
        raise InputError(f"the detector knows only {', '.join(part.units)}")
    corpus, pool, tables = design.corpus, design.workers, []
    with own_threads():
        for clip in clips(corpus, samples, part.canonical, part.detector.preset.size, pool.scratch):
            running, starts = (
                c3d.Running(part.detector, threads=pool.threads),
                range(0, len(clip.times), 256),
            )
            held = [
                running.push(clip.pictures[i : i + 256], clip.times[i : i + 256]) for i in starts
            ]
            columns = part.columns(np.concatenate(held)[clip.places])
            table = corpus.labels.loc[clip.samples["label"], shared]
            wanted = {name: 1 * values for name, values in columns.items() if name[:-2] in shared}
            tables.append(table.assign(timestamp=clip.times[clip.places], **wanted))
    return pd.concat(tables)


def beside_labels(
    design: Design, goal: Goal, predicted: pd.DataFrame, scored: pd.Index
) -> pd.DataFrame:
    """Add each row's file and subject. An expression whose face was not found gets a row too."""
    labels = design.corpus.labels.loc[scored]
    if goal.task != "expression":
        return labels[["file", "subject"]].join(predicted, how="inner")
    place = labels[["file", "subject", "frame", "onset", "offset", "expression"]]
    return place.dropna(axis=1, how="all").join(predicted).fillna({"predicted": NO_FACE})
