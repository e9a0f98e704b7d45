"""Integrals over time of one recording's rows.

A row stands for the time from its frame to the next. The last lasts as long as the one before.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._base.checks import Array
from ..errors import InputError
from ..tables.reading import dimensions_of, measures_of
from ..tables.rows import Rows, join, taken, who_of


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
        self, source: Any, spans: Array | float, min_quality: float | None, skip_speech: bool
    ) -> None:
        self._source, self._spans = source, spans
        self._min_quality, self._skip_speech = min_quality, skip_speech
        self._waiting: Rows = {}
        self._interval = 0.0
        self.start, self.end = np.inf, -np.inf
        self.parts: dict[Any, list[Part]] = defaultdict(list)

    def add(self, rows: Rows) -> None:
        """The last frame waits, since its length is not known yet."""
        times, waiting = rows["timestamp"], self._waiting
        if not (np.diff(times, prepend=self.end) >= 0).all():
            raise InputError(
                f"the timestamps of {self._source} are missing or go backwards: "
                "are its rows given twice?"
            )
        self.start, self.end = min(self.start, times[0]), times[-1]
        last = int(np.searchsorted(times, self.end))
        if waiting and last == 0 and waiting["timestamp"][0] == self.end:
            self._waiting = join([waiting, rows])
            return
        if waiting:
            self._integrate(
                waiting, times[np.searchsorted(times, waiting["timestamp"][0], "right")]
            )
        if last:
            self._integrate(taken(rows, slice(last)), self.end)
        self._waiting = taken(rows, np.arange(last, len(times)))

    def finish(self) -> None:
        """Count the last frame. A still picture counts as one second."""
        self.end += self._interval or 1
        self._integrate(self._waiting, self.end)

    def _integrate(self, rows: Rows, until: float) -> None:
        starts = rows["timestamp"]
        ends = np.append(starts, until)[np.searchsorted(starts, starts, "right")]
        self._interval = until - starts[-1]
        if isinstance(self._spans, float):
            numbers = np.arange(starts[0] // self._spans, until // self._spans + 1).astype(int)
            spans = np.column_stack([numbers, numbers + 1]) * self._spans
        else:
            numbers = np.flatnonzero((self._spans[:, 0] < until) & (self._spans[:, 1] > starts[0]))
            spans = self._spans[numbers]

        dimensions = dimensions_of(list(rows))
        values = self._values(rows, dimensions)
        levels = np.reshape([values[name] for name in dimensions], (len(dimensions), len(starts))).T
        matrix = np.array(list(values.values()), float)
        codes, faces = pd.factorize(rows.get(who_of(rows), np.zeros(len(starts))))
        for code, face in enumerate(faces):
            own = np.flatnonzero(codes == code)
            if (np.diff(starts[own]) == 0).any():
                raise InputError(f"{self._source} has two rows for one face at one time")
            integrals = _integrals(
                starts[own], ends[own], spans, matrix if len(own) == len(starts) else matrix[:, own]
            )
            sums = dict(zip(values, integrals, strict=True))
            own = own[values["used"][own]]
            self.parts[face].append(
                Part(numbers, sums, *_extremes(starts[own], ends[own], spans, levels[own]))
            )

    def _values(self, rows: Rows, dimensions: list[str]) -> dict[str, Array]:
        """Everything to be integrated, as 0 in the rows that are left out."""
        measures = {name: rows[name] for name in measures_of(list(rows))}
        tracked = rows.get("success", np.ones(len(rows["timestamp"]))) == 1
        for name in dimensions:
            tracked = tracked & ~np.isnan(measures[name])
        used = tracked
        for name, wanted in (
            ("quality", self._min_quality is not None),
            ("speaking", self._skip_speech),
        ):
            if wanted and name not in measures:
                raise InputError(f"the rows have no {name} column to choose frames by")
        if self._min_quality is not None:
            used = used & (measures["quality"] >= self._min_quality)
        if self._skip_speech:
            used = used & (measures["speaking"] != 1)
        values = {"tracked": tracked, "used": used}
        values |= {name: np.where(used, column, 0) for name, column in measures.items()}
        values |= {f"{name}_squared": values[name] ** 2 for name in dimensions}
        if "expression" in rows:
            codes, names = pd.factorize(rows["expression"])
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
