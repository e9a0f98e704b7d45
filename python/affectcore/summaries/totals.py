"""Integrals over time of one recording's rows.

A row stands for the time from its frame to the next. The last lasts as long as the one before.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._checks import Array
from ..errors import InputError
from ..rows import who_of
from .reading import dimensions_of, measures_of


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
        self._waiting: pd.DataFrame | None = None
        self._interval = 0.0
        self.start, self.end = np.inf, -np.inf
        self.parts: dict[Any, list[Part]] = defaultdict(list)

    def add(self, rows: pd.DataFrame) -> None:
        """The last frame waits, since its length is not known yet."""
        times = rows["timestamp"].to_numpy(float)
        if not (np.diff(times, prepend=self.end) >= 0).all():
            raise InputError(
                f"the timestamps of {self._source} are missing or go backwards: "
                "are its rows given twice?"
            )
        self.start, self.end = min(self.start, times[0]), times[-1]
        last = int(np.searchsorted(times, self.end))
        if (
            self._waiting is not None
            and last == 0
            and self._waiting["timestamp"].iloc[0] == self.end
        ):
            self._waiting = pd.concat([self._waiting, rows])
            return
        if self._waiting is not None:
            began = self._waiting["timestamp"].iloc[0]
            self._integrate(self._waiting, times[np.searchsorted(times, began, "right")])
        self._integrate(rows.iloc[:last], self.end)
        self._waiting = rows.iloc[last:].copy()

    def finish(self) -> None:
        """Count the last frame. A still picture counts as one second."""
        self.end += self._interval or 1
        if self._waiting is not None:
            self._integrate(self._waiting, self.end)

    def _integrate(self, rows: pd.DataFrame, until: float) -> None:
        if rows.empty:
            return
        starts = rows["timestamp"].to_numpy(float)
        ends = np.append(starts, until)[np.searchsorted(starts, starts, "right")]
        self._interval = until - starts[-1]
        if isinstance(self._spans, float):
            numbers = np.arange(starts[0] // self._spans, until // self._spans + 1).astype(int)
            spans = np.column_stack([numbers, numbers + 1]) * self._spans
        else:
            numbers = np.flatnonzero((self._spans[:, 0] < until) & (self._spans[:, 1] > starts[0]))
            spans = self._spans[numbers]

        values, dimensions = self._values(rows), dimensions_of(list(rows.columns))
        levels = np.reshape([values[name] for name in dimensions], (len(dimensions), len(rows))).T
        who = who_of(rows)
        codes, faces = pd.factorize(rows[who] if who in rows else np.zeros(len(rows)))
        for code, face in enumerate(faces):
            own = np.flatnonzero(codes == code)
            if (np.diff(starts[own]) == 0).any():
                raise InputError(f"{self._source} has two rows for one face at one time")
            sums = _integrals(starts[own], ends[own], spans, {n: v[own] for n, v in values.items()})
            own = own[values["used"][own]]
            self.parts[face].append(
                Part(numbers, sums, *_extremes(starts[own], ends[own], spans, levels[own]))
            )

    def _values(self, rows: pd.DataFrame) -> dict[str, Array]:
        """Everything to be integrated, as 0 in the rows that are left out."""
        columns = list(rows.columns)
        measures = {
            name: rows[name].to_numpy(float, na_value=np.nan) for name in measures_of(columns)
        }
        tracked = rows["success"].to_numpy() == 1 if "success" in rows else np.ones(len(rows), bool)
        for name in dimensions_of(columns):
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
        values |= {f"{name}_squared": values[name] ** 2 for name in dimensions_of(columns)}
        if "expression" in rows:
            codes, names = pd.factorize(rows["expression"])
            values |= {f"{name}_seconds": used & (codes == i) for i, name in enumerate(names)}
        return values


def _integrals(
    starts: Array, ends: Array, spans: Array, values: dict[str, Array]
) -> dict[str, Array]:
    """Each column's integral over each span, as the difference of its running integral."""
    row = (np.searchsorted(starts, spans, "right") - 1).clip(0)
    lengths = ends - starts
    unreached = (ends[row] - spans).clip(0, lengths[row])
    sums = {}
    for name, column in values.items():
        running = np.cumsum(column * lengths)[row] - column[row] * unreached
        sums[name] = running[:, 1] - running[:, 0]
    return sums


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
