"""Integrals over time of one recording's rows.

A row stands for the time from its frame to the next, but not for a pause, nor for frames
whose rows were taken out. Those are untracked. The last lasts as long as the one before.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._base.checks import Array
from ..errors import InputError
from ..tables import timing
from ..tables.columns import Column, Columns, Role
from ..tables.provenance import Origin
from ..tables.rows import Rows, join, taken


def averaged(columns: Columns) -> list[Column]:
    """The columns whose means are taken, in the summary's order."""
    return [
        *columns.having(Role.DIMENSION),
        *columns.having(Role.CLASS_PROBABILITY, Role.PRESENCE, Role.INTENSITY),
        *columns.having(Role.CONDITION),
    ]


def is_needed(column: Column) -> bool:
    """Whether a summary reads this column."""
    unused_roles = Role.ERROR_BAR, Role.PROBABILITY, Role.ANGLE, Role.POSITION
    return column.role not in unused_roles and column.name != "confidence"


class Selection(NamedTuple):
    """Which of the frames with a face are used."""

    min_quality: float | None
    skip_speech: bool

    def keeps(self, rows: Rows) -> Array:
        """Whether each row passes."""

        def column(name: str) -> Array:
            if name not in rows:
                raise InputError(f"the rows have no {name} column to choose frames by")
            return rows[name]

        kept = np.ones(len(rows["timestamp"]), bool)
        if self.min_quality is not None:
            kept &= column("quality") >= self.min_quality
        if self.skip_speech:
            kept &= column("speaking") != 1
        return kept


class Part(NamedTuple):
    """What some of one face's rows add to the intervals with these `numbers`."""

    numbers: Array
    #: Integrals, by name
    sums: dict[str, Array]
    #: (intervals, dimensions)
    lowest: Array
    highest: Array


class Totals:
    """Takes a recording's rows chunk by chunk. `spans` are (n, 2) seconds, or a window's length."""

    def __init__(
        self,
        source: Any,
        columns: Columns,
        origin: Origin,
        spans: Array | float,
        selection: Selection,
    ) -> None:
        self._source, self._spans, self._selection = source, spans, selection
        self._identity, self._categories = columns.identity, columns.names(Role.CATEGORY)
        self.dimensions, self.averaged = columns.names(Role.DIMENSION), averaged(columns)
        #: The classes that are known or have been seen, in order, as the keys of a dict
        self.classes = dict.fromkeys(columns.about(Role.CLASS_PROBABILITY))
        self._has_one_face = origin.has_one_face and self._identity == "face_id"
        self._spacing = origin.spacing
        self._waiting: Rows = {}
        #: The latest gaps between frames, and how long the latest frame lasts
        self._gaps, self._interval = np.empty(0), 0.0
        self.start, self.end = np.inf, -np.inf
        self.parts: dict[Any, list[Part]] = defaultdict(list)
        #: The seconds from which and until which each face has rows
        self.lives: dict[Any, tuple[float, float]] = {}

    @property
    def is_still(self) -> bool:
        """Whether it has only one frame."""
        return not self._interval

    def add(self, rows: Rows) -> None:
        """The last frame waits, since its length is not known yet."""
        times, waiting = rows["timestamp"], self._waiting
        if not (np.diff(times, prepend=self.end) >= 0).all():
            raise InputError(
                f"the timestamps of {self._source} are missing or go backwards: "
                "are its rows given twice?"
            )
        if self._spacing is None and times[-1] > times[0]:
            self._spacing = float(np.median(np.diff(np.unique(times))))
        self.start, self.end = min(self.start, times[0]), times[-1]
        last = int(np.searchsorted(times, self.end))
        if waiting and last == 0 and waiting["timestamp"][0] == self.end:
            self._waiting = join([waiting, rows])
            return
        if waiting:
            following = np.searchsorted(times, waiting["timestamp"][0], "right")
            self._integrate(waiting, self._ends(waiting, rows, int(following)))
        if last:
            earlier = taken(rows, slice(last))
            self._integrate(earlier, self._ends(earlier, rows, last))
        self._waiting = taken(rows, np.arange(last, len(times)))

    def finish(self) -> None:
        """Count the last frame. A still picture counts as one second."""
        self.end += self._interval or 1
        self._integrate(self._waiting, np.full(len(self._waiting["timestamp"]), self.end))

    def _integrate(self, rows: Rows, ends: Array) -> None:
        starts = rows["timestamp"]
        values = self._values(rows)
        shape = len(self.dimensions), len(starts)
        levels = np.reshape([values[name] for name in self.dimensions], shape).T
        matrix = np.array(list(values.values()), float)
        ids = rows.get(self._identity, np.zeros(len(starts)))
        codes, faces = pd.factorize(0 * ids if self._has_one_face else ids)
        order = np.argsort(codes, kind="stable")
        _, *of_faces = np.split(order, np.searchsorted(codes[order], range(len(faces))))
        for face, seen in zip(faces, of_faces, strict=True):
            first, last = starts[seen[0]], ends[seen[-1]]
            self.lives[face] = self.lives.get(face, (first, last))[0], last
            numbers, spans = self._spans_between(first, last)
            if (np.diff(starts[seen]) == 0).any():
                raise InputError(f"{self._source} has two rows for one face at one time")
            of_face = matrix if len(seen) == len(starts) else matrix[:, seen]
            integrals = _integrals(starts[seen], ends[seen], spans, of_face)
            used = seen[values["used"][seen]]
            extremes = _extremes(starts[used], ends[used], spans, levels[used])
            sums = dict(zip(values, integrals, strict=True))
            self.parts[face].append(Part(numbers, sums, *extremes))

    def _spans_between(self, start: float, end: float) -> tuple[Array, Array]:
        """The numbers and the (n, 2) seconds of the spans that reach into this time."""
        if isinstance(self._spans, float):
            numbers = np.arange(start // self._spans, end // self._spans + 1).astype(int)
            return numbers, np.column_stack([numbers, numbers + 1]) * self._spans
        numbers = np.flatnonzero((self._spans[:, 0] < end) & (self._spans[:, 1] > start))
        return numbers, self._spans[numbers]

    def _ends(self, rows: Rows, later: Rows, following: int) -> Array:
        """When each of `rows` ends. The frame after them is at place `following` in `later`."""
        starts = rows["timestamp"]
        is_new = np.diff(starts, prepend=-np.inf) > 0

        def steps(column: str) -> Array:
            return np.diff(rows[column][is_new], append=later[column][following])

        own = steps("timestamp")
        if "frame" in rows and self._spacing is not None:
            own = timing.without_missing(own, steps("frame"), self._spacing)
        gaps = np.append(self._gaps, own)
        held = timing.lengths(gaps)[len(self._gaps) :]
        self._gaps, self._interval = gaps[-timing.RECENT :], held[-1]
        return starts + held[np.cumsum(is_new) - 1]

    def _values(self, rows: Rows) -> dict[str, Array]:
        """Everything to be integrated, as 0 in the rows that are left out."""
        if absent := [column.name for column in self.averaged if column.name not in rows]:
            raise InputError(f"only some of the rows of {self._source} have {absent[0]}")
        tracked = rows.get("success", np.ones(len(rows["timestamp"]))) == 1
        for name in self.dimensions:
            tracked = tracked & ~np.isnan(rows[name])
        used = tracked & self._selection.keeps(rows)
        values = {"tracked": tracked, "used": used}
        values |= {column.name: np.where(used, rows[column.name], 0) for column in self.averaged}
        values |= {f"{name}_squared": values[name] ** 2 for name in self.dimensions}
        for category in self._categories:
            codes, names = pd.factorize(rows[category])
            self.classes |= dict.fromkeys(names)
            values |= {f"{name}_seconds": used & (codes == i) for i, name in enumerate(names)}
        return values


def _integrals(starts: Array, ends: Array, spans: Array, values: Array) -> Array:
    """The integrals of (m, rows) over each span, as differences of their running integrals."""
    row = np.maximum(np.searchsorted(starts, spans, "right") - 1, 0)
    lengths = ends - starts
    unreached = np.minimum(np.maximum(ends[row] - spans, 0), lengths[row])
    running = np.cumsum(values * lengths, axis=1)[:, row] - values[:, row] * unreached
    return running[..., 1] - running[..., 0]


def _extremes(starts: Array, ends: Array, spans: Array, levels: Array) -> tuple[Array, Array]:
    # Timestamps are rounded, so a frame that only touches a span is not in it.
    bounds = np.column_stack(
        [np.searchsorted(ends, spans[:, 0] + 1e-5), np.searchsorted(starts, spans[:, 1] - 1e-5)]
    )
    padded = np.vstack([levels, np.full(levels.shape[1], np.nan)])
    empty = bounds[:, :1] >= bounds[:, 1:]
    low, high = (
        np.where(empty, np.nan, f.reduceat(padded, bounds.ravel())[::2]) for f in (np.fmin, np.fmax)
    )
    return low, high
