"""A data set's tracked faces, each tied to its label."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .._base.checks import Array
from ..analysis.pipeline import Progress
from ..errors import InputError, SkippedWarning
from . import matching
from .faces import File
from .goal import Goal
from .workers import Workers

#: A file with so many rated instants of one face is a trace over time.
_TRACE = 5


@dataclass(frozen=True)
class Corpus:
    """`samples` has a row for each labelled face in each frame, in the order of the files.

    It gives the face's `file` and `record` number, its `time`, `face` id and `subject`, and the
    `label` row that it serves. Samples with one `track` number follow one another in time. If they
    have a `Trace`, that rates them instead. `skipped` lists the files left out, by reason.
    """

    labels: pd.DataFrame
    files: list[File]
    samples: pd.DataFrame
    traces: dict[int, matching.Trace]
    skipped: dict[str, list[str]]
    #: The rows of `labels` whose files could be read
    readable: Array

    def ratings(
        self, samples: pd.DataFrame, goal: Goal, lag: float = 0, *, bridge: bool = False
    ) -> Array:
        """The (N, m) ratings of `samples`, from `lag` seconds later where they are traces."""
        values = self.labels[list(goal.columns)].to_numpy(float)[samples["label"]]
        times = samples["time"].to_numpy()
        for track, rows in samples.groupby("track").indices.items():
            if trace := self.traces.get(track):  # type: ignore[call-overload]
                values[rows] = trace.at(times[rows] + lag, bridge=bridge)
        return values


def build(goal: Goal, cropped: bool, pool: Workers, progress: Progress | None) -> Corpus:
    """Track every labelled file, and warn of those that are left out."""
    labels = goal.labels
    arrays = {name: labels[name].to_numpy() for name in labels.columns}
    rows_of: dict[Any, Any] = labels.groupby("file", sort=False).indices

    def part(rows: Array) -> matching.Labels:
        return {name: values[rows] for name, values in arrays.items()}

    def is_trace(rows: Array) -> bool:
        return goal.task == "affect" and matching.is_instant(part(rows)).sum() >= _TRACE

    wanted = [
        File(
            Path(str(name)).absolute(),
            matching.choose_frames(part(rows), is_trace(rows), goal.task),
            cropped,
            pool.cache,
        )
        for name, rows in rows_of.items()
    ]
    files: list[File] = []
    pieces: list[tuple[int, int, Array, Array]] = []
    traces = {}
    skipped = {"have no label": list(goal.unlabelled), "cannot be read": [], "hold no face": []}
    skipped["have labels where no face was found"] = []
    readable = np.ones(len(labels), bool)
    for done, ((name, rows), (file, facts)) in enumerate(
        zip(rows_of.items(), pool.survey(wanted), strict=True), 1
    ):
        if progress:
            progress(done, len(wanted))
        if isinstance(facts, str):
            skipped["cannot be read"].append(facts)
            readable[rows] = False
            continue
        before, unmatched = len(pieces), False
        for face in sorted(set(arrays["face"][rows])):
            own, records = (
                rows[arrays["face"][rows] == face],
                matching.one_face_a_frame(facts, face),
            )
            covered: Sequence[Array]
            if is_trace(own) and len(records):
                if not matching.is_instant(part(own)).all():
                    raise InputError(
                        f"{name} has ratings both of instants and of stretches of time"
                    )
                slots = matching.trace_slots(facts["time"][records])
                traces[len(pieces)] = matching.Trace(part(own), goal.columns, facts)
                own, covered = own[:1], [records[np.unique(slots, return_index=True)[1]]]
            else:
                covered = matching.match(part(own), facts, records)
            for label, some in zip(own, covered, strict=True):
                unmatched |= len(some) == 0
                if len(some):
                    pieces.append((len(files), label, some, facts[some]))
        if len(pieces) == before and (facts["face"] < 0).all():
            skipped["hold no face"].append(str(name))
        elif unmatched:
            skipped["have labels where no face was found"].append(str(name))
        files.append(file)

    skipped = {reason: names for reason, names in skipped.items() if names}
    for reason, names in skipped.items():
        warnings.warn(SkippedWarning(reason, names), stacklevel=4)
    if not pieces:
        raise InputError("no labelled face was found")
    numbers, served, picked, found = zip(*pieces, strict=True)
    track = np.repeat(np.arange(len(pieces)), [len(some) for some in picked])
    samples = pd.DataFrame(
        {
            "track": track,
            "record": np.concatenate(picked),
            **{name: np.concatenate([some[name] for some in found]) for name in ("time", "face")},
        }
    )
    samples["file"], samples["label"] = np.take(numbers, track), np.take(served, track)
    samples["subject"] = pd.factorize(labels["subject"], sort=True)[0][samples["label"]]
    return Corpus(labels, files, samples, traces, skipped, readable)
