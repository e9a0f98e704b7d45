"""One recording's intervals, and the figures for each face in them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._base.checks import Array
from ..errors import InputError
from ..inputs.events import Events
from ..tables import timing
from ..tables.columns import Columns, Role
from ..tables.guessing import LABEL_SUFFIX
from ..tables.provenance import Origin
from ..tables.rows import Rows, labelled, taken
from .totals import Part, Selection, Totals

MAX_BINS = 10**7
#: The columns of intervals that hold seconds
_TIMES = ("onset", "offset", "time", "start", "end")


class Plan(NamedTuple):
    """What is asked of every recording."""

    events: Events | None
    window: float | None
    before: float | None
    selection: Selection


def _bins_of(events: pd.DataFrame, window: float | None, before: float | None) -> pd.DataFrame:
    """The events, or their bins, with `start` and `end`. A bin's `time` counts from the onset."""
    if window is None:
        return events.assign(start=events["onset"], end=events["offset"]).reset_index(drop=True)
    earlier = _count((before or 0) / window)
    counts = [earlier + max(_count(n), 1) for n in (events["offset"] - events["onset"]) / window]
    _count(sum(counts))
    bins = events.iloc[np.repeat(np.arange(len(events)), counts)].reset_index(drop=True)
    steps = np.concatenate([np.empty(0), *map(np.arange, counts)]) - earlier
    start = bins["onset"] + steps * window
    end = np.minimum(start + window, bins["offset"])
    return bins.assign(time=(steps * window).round(9), start=start, end=end)


def _count(bins: float) -> int:
    if bins > MAX_BINS:
        raise ValueError(
            f"window is too short: it makes over {MAX_BINS:,} bins. Give a longer one, and check "
            "that all times are in seconds"
        )
    return int(np.ceil(bins - 1e-4))


class Recording:
    """`first` is its first rows. All its rows go to `totals`."""

    def __init__(
        self, source: Any, columns: Columns, origin: Origin, first: Rows, plan: Plan
    ) -> None:
        self._source, self._window, self._before = source, plan.window, plan.before
        self._identity, self._stated_end = columns.identity, origin.stated_ends.get(str(source), 0)
        self._labels = {name: first[name][0] for name in columns.names(Role.LABEL)}
        #: The summary's columns that are the user's own, as far as `tables` has given them
        self.carried: set[str] = set()
        #: Its events, or their bins
        self._intervals: pd.DataFrame | None = None
        spans: Array | float = self._window or np.array([[-1e15, 1e15]])
        if plan.events:
            events = plan.events.of(source, self._labels)
            self._intervals = _bins_of(events, self._window, self._before)
            spans = self._intervals[["start", "end"]].to_numpy(float)
            if self._before:
                earlier = self._intervals[["onset"]].to_numpy(float) - [self._before, 0]
                spans = np.vstack([spans, earlier])
        elif self._window:
            _count(first["timestamp"].max() / self._window)
        self.totals = Totals(source, columns, origin, spans, plan.selection)

    @property
    def durations(self) -> list[str]:
        """The summary's columns that hold the time spent in a class."""
        return [f"{name}_seconds" for name in self.totals.classes]

    def tables(self) -> Iterator[Rows]:
        """A table for each face, once all rows are added."""
        self.totals.finish()
        numbers, intervals = self._numbered()
        for face, places in self._places(intervals["start"], intervals["end"]):
            own = taken(intervals, places)
            parts = self.totals.parts.get(face, [])
            figures = self._figures(parts, numbers[places], own["end"] - own["start"])
            # A user's column gives way to a figure, and an event's column to a manifest's.
            labels = {
                name + LABEL_SUFFIX if name in figures or name in ("start", "end") else name: value
                for name, value in self._labels.items()
            }
            names = {"source": self._source, **labels, self._identity: face}
            described = {
                f"{name}_event" if name in names or name in figures else name: values
                for name, values in own.items()
            }
            self.carried |= {*labels, *(name for name in described if name not in _TIMES)}
            yield labelled(described | figures, names)

    def _numbered(self) -> tuple[Array, Rows]:
        """The intervals that get a row, after their rising numbers among those of the totals."""
        start, end = self.totals.start, max(self.totals.end, self._stated_end)
        events = self._intervals
        if events is not None:
            if events.empty:  # the recording still gets a row
                events = events.reindex([0])
            else:
                self._check_clock(events, start, end)
            return np.arange(len(events)), {
                name: events[name].to_numpy() for name in events.columns
            }
        if self._window is None:
            return np.zeros(1, int), {"start": np.array([start]), "end": np.array([end])}
        steps = np.arange(int(start // self._window), _count(end / self._window))
        edges = (np.array([steps, steps + 1]) * self._window).clip(start, end)
        return steps, {"start": edges[0], "end": edges[1]}

    def _check_clock(self, events: pd.DataFrame, start: float, end: float) -> None:
        question = "are the times in seconds, and on the recording's clock?"
        if not ((events["onset"] < end) & (events["offset"] >= start)).any():
            raise InputError(
                f"no event of {self._source} falls within its {end:g} seconds: {question}"
            )
        latest = events["offset"].max()
        if timing.overruns(latest, end) and not self.totals.is_still:
            raise InputError(
                f"the events of {self._source} run to {latest:g}, but its rows end at {end:g} "
                f"seconds: {question}"
            )

    def _places(self, starts: Array, ends: Array) -> Iterator[tuple[Any, Array]]:
        """Each face, with which of these intervals it has a row for.

        Ids come and go, so one of several has only the windows from its first to its last.
        """
        lives, is_empty = self.totals.lives, np.ones(len(starts), bool)
        if not (self._window and self._identity == "face_id" and len(lives) > 1):
            yield from ((face, np.ones(len(starts), bool)) for face in lives or [np.nan])
            return
        for face, (first, last) in lives.items():
            is_within = (starts < last - 1e-5) & (ends > first + 1e-5)
            is_empty &= ~is_within
            if is_within.any():
                yield face, is_within
        if is_empty.any():
            yield np.nan, is_empty

    def _figures(self, parts: list[Part], numbers: Array, length: Array) -> Rows:
        """For the intervals with these `numbers`."""
        dimensions, count = self.totals.dimensions, len(numbers)
        if self._before and self._intervals is not None:
            numbers = np.append(numbers, numbers + max(len(self._intervals), 1))
        size, rows = len(numbers), slice(count)
        sums: dict[str, Array] = {}
        low, high = np.full((2, size, len(dimensions)), np.nan)
        for part in parts:
            _, places, kept = np.intersect1d(numbers, part.numbers, True, return_indices=True)
            for name, values in part.sums.items():
                sums.setdefault(name, np.zeros(size))[places] += values[kept]
            low[places] = np.fmin(low[places], part.lowest[kept])
            high[places] = np.fmax(high[places], part.highest[kept])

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
