"""From rows to the table that goes into the statistics."""

from __future__ import annotations

import contextlib
import itertools
import warnings
from typing import Any

import pandas as pd

from .._base import flow
from .._base.checks import positive
from ..errors import InputError, SkippedWarning
from ..inputs.events import Events, EventsLike
from ..tables import reading
from ..tables.columns import Column, Kind, Role
from ..tables.provenance import origin_of
from ..tables.reading import RowsLike
from ..tables.records import columns_of, declare
from ..tables.rows import join
from .recording import Plan, Recording
from .totals import Selection, is_needed

__all__ = ["summarize"]


def summarize(
    rows: RowsLike,
    *,
    events: EventsLike | None = None,
    window: float | None = None,
    before: float | None = None,
    min_quality: float | None = None,
    skip_speech: bool = False,
) -> pd.DataFrame:
    """A row for each source and face or person, and for each event or window. Means are over time.

    Args:
        rows: What `analyze` gave, or the files or folders that it wrote.
        events: A table or file with `source` or `subject`, `onset`, `offset` and `label`, a BIDS
            `events.tsv`, or a list of these.
        window: Seconds. Cuts each recording into bins or, with `events`, each event from its onset.
        before: Seconds before each onset. `valence_change` and so on are means minus the mean of
            that time. With `window`, bins cover it too.
        min_quality: Leave out frames whose `quality` is lower.
        skip_speech: Leave out frames in which the face is `speaking`.
    """
    window = None if window is None else positive(window, "window")
    before = None if before is None else positive(before, "before")
    if min_quality is not None:
        positive(min_quality, "min_quality", or_zero=True)
    if before and events is None:
        raise ValueError("before needs events, whose onsets it counts back from")
    schedule = None if events is None else Events(events)
    plan = Plan(schedule, window, before, Selection(min_quality, skip_speech))

    recordings: dict[Any, Recording] = {}
    failures: dict[str, None] = {}
    read = flow.ahead(reading.chunks(rows, is_needed), lambda chunk: 1)
    with contextlib.closing(read) as chunks:
        for chunk in chunks:
            columns, origin = columns_of(chunk), origin_of(chunk)
            failures |= dict.fromkeys(origin.failures)
            for source, block in reading.by_source(chunk):
                if source not in recordings:
                    recordings[source] = Recording(source, columns, origin, block, plan)
                recordings[source].totals.add(block)
    if not recordings:
        raise InputError("there are no rows to summarise")
    if schedule:
        schedule.check()
    if failures:
        warnings.warn(SkippedWarning("were not analysed in full", list(failures)), stacklevel=2)
    return _joined(list(recordings.values()))


def _joined(recordings: list[Recording]) -> pd.DataFrame:
    parts = (part for recording in recordings for part in recording.tables())
    alike = (pd.DataFrame(join(list(run))) for _, run in itertools.groupby(parts, key=list))
    table = pd.concat(alike, ignore_index=True).infer_objects()

    # A class that one recording never names took none of its time.
    durations = list({name for recording in recordings for name in recording.durations})
    has_time = table["used"] > 0
    table.loc[has_time, durations] = table.loc[has_time, durations].fillna(0)
    if "face_id" in table:
        table = table.astype({"face_id": "Int64"})
    carried = {name for recording in recordings for name in recording.carried}
    return declare(table, [Column(name, Role.LABEL, Kind.EXACT) for name in sorted(carried)])
