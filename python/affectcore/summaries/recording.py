"""One recording's intervals, and the figures for each face in them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from .._base.checks import Array
from ..errors import InputError
from ..tables.columns import Columns, Role
from ..tables.guessing import LABEL_SUFFIX
from ..tables.rows import Rows, labelled
from .totals import Part, Selection, Totals

MAX_BINS = 10**7
#: The columns of intervals that hold seconds
_TIMES = ("onset", "offset", "time", "start", "end")


def bins_of(events: pd.DataFrame, window: float | None, before: float | None) -> pd.DataFrame:
    """The events, or their bins, with `start` and `end`. A bin's `time` counts from the onset."""
    if window is None:
        return events.assign(start=events["onset"], end=events["offset"]).reset_index(drop=True)
    earlier = _count((before or 0) / window)
    counts = [earlier + max(_count(n), 1) for n in (events["offset"] - events["onset"]) / window]
    bins = events.iloc[np.repeat(np.arange(len(events)), counts)].reset_index(drop=True)
    steps = np.concatenate([np.empty(0), *map(np.arange, counts)]) - earlier
    start = bins["onset"] + steps * window
    end = np.minimum(start + window, bins["offset"])
    return bins.assign(time=(steps * window).round(9), start=start, end=end)


def _count(bins: float) -> int:
    if bins > MAX_BINS:
        raise ValueError(f"window is too short: it makes over {MAX_BINS:,} bins")
    return int(np.ceil(bins - 1e-4))


class Recording:
    """`first` is its first rows, and `intervals` come from its events. Rows go to `totals`."""

    def __init__(
        self,
        source: Any,
        columns: Columns,
        first: Rows,
        intervals: pd.DataFrame | None,
        window: float | None,
        before: float | None,
        selection: Selection,
    ) -> None:
        self._source, self._intervals = source, intervals
        self._window, self._before = window, before
        self._identity = columns.identity
        self._labels = {name: first[name][0] for name in columns.names(Role.LABEL)}
        #: The summary's columns that are the user's own, as far as `tables` has given them
        self.carried: set[str] = set()
        if intervals is None and window:
            _count(first["timestamp"].max() / window)
        spans: Array | float = self._window or np.array([[-1e15, 1e15]])
        if self._intervals is not None:
            spans = self._intervals[["start", "end"]].to_numpy(float)
            if self._before:
                earlier = self._intervals[["onset"]].to_numpy(float) - [self._before, 0]
                spans = np.vstack([spans, earlier])
        self.totals = Totals(self._source, columns, spans, selection)

    @property
    def durations(self) -> list[str]:
        """The summary's columns that hold the time spent in a class."""
        return [f"{name}_seconds" for name in self.totals.classes]

    def tables(self) -> Iterator[Rows]:
        """A table for each face, once all rows are added."""
        self.totals.finish()
        numbers, intervals = self._numbered()
        for face, parts in (self.totals.parts or {np.nan: []}).items():
            figures = self._figures(parts, numbers, intervals["end"] - intervals["start"])
            # A user's column gives way to a figure, and an event's column to a manifest's.
            labels = {
                name + LABEL_SUFFIX if name in figures or name in ("start", "end") else name: value
                for name, value in self._labels.items()
            }
            names = {"source": self._source, **labels, self._identity: face}
            described = {
                f"{name}_event" if name in names or name in figures else name: values
                for name, values in intervals.items()
            }
            self.carried |= {*labels, *(name for name in described if name not in _TIMES)}
            yield labelled(described | figures, names)

    def _numbered(self) -> tuple[Array, Rows]:
        """The intervals that get a row, after their numbers among those of the totals."""
        start, end, events = self.totals.start, self.totals.end, self._intervals
        if events is not None:
            if len(events) and not ((events["onset"] < end) & (events["offset"] >= start)).any():
                raise InputError(
                    f"no event of {self._source} falls within its {end:g} seconds: are the "
                    "times in seconds, and on the recording's clock?"
                )
            return np.arange(len(events)), {
                name: events[name].to_numpy() for name in events.columns
            }
        if self._window is None:
            return np.zeros(1, int), {"start": np.array([start]), "end": np.array([end])}
        steps = np.arange(int(start // self._window), _count(end / self._window))
        edges = (np.array([steps, steps + 1]) * self._window).clip(start, end)
        return steps, {"start": edges[0], "end": edges[1]}

    def _figures(self, parts: list[Part], rows: Array, length: Array) -> Rows:
        dimensions, count = self.totals.dimensions, len(rows)
        size = (2 * count if self._before else rows.max() + 2) if count else 0
        sums: dict[str, Array] = {}
        low, high = np.full((2, size, len(dimensions)), np.nan)
        for numbers, integrals, lowest, highest in parts:
            for name, values in integrals.items():
                sums.setdefault(name, np.zeros(size))[numbers] += values
            low[numbers] = np.fmin(low[numbers], lowest)
            high[numbers] = np.fmax(high[numbers], highest)

        def total(name: str) -> Array:
            return sums.get(name, np.zeros(size))

        time = np.where(total("used") > 1e-5, total("used"), np.nan)
        table = {
            n: (total(n)[rows] / length.clip(1e-9)).round(9).clip(0, 1) for n in ("tracked", "used")
        }
        for name, role, _, about in self.totals.averaged:
            mean = total(name) / time
            heading = f"{about or name}_rate" if role is Role.PRESENCE else f"{name}_mean"
            table[heading] = mean[rows]
            if name in dimensions:
                least, most = (edge[rows, dimensions.index(name)] for edge in (low, high))
                variance = total(f"{name}_squared") / time - mean**2
                table[f"{name}_std"] = np.sqrt(variance[rows].clip(0)) * (most > least)
                table[f"{name}_min"], table[f"{name}_max"] = least, most
                table[f"{name}_peak"] = np.where(most >= -least, most, least)
                if self._before:
                    table[f"{name}_change"] = mean[:count] - mean[count:]
        for name in self.durations:
            table[name] = np.where(np.isnan(time), np.nan, total(name).clip(0))[rows]
        return table
