"""From rows to the table that goes into the statistics."""

from __future__ import annotations

import contextlib
import itertools
from typing import Any

import pandas as pd

from .._base import flow
from .._base.checks import positive
from ..errors import InputError
from ..inputs.events import Events, EventsLike
from ..tables import reading
from ..tables.reading import RowsLike
from ..tables.rows import join
from .recording import Recording, bins_of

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
        events: A table or file with `source`, `onset`, `offset` and `label`, a BIDS `events.tsv`,
            or a list of these.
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

    recordings: dict[Any, Recording] = {}
    with contextlib.closing(flow.ahead(reading.chunks(rows), lambda chunk: 1)) as chunks:
        for source, own in itertools.chain.from_iterable(map(reading.by_source, chunks)):
            if source not in recordings:
                planned = bins_of(schedule.of(source), window, before) if schedule else None
                recordings[source] = Recording(
                    source, own, planned, window, before, min_quality, skip_speech
                )
            recordings[source].totals.add(own)
    if not recordings:
        raise InputError("there are no rows to summarise")
    if schedule:
        schedule.check()
    parts = (part for recording in recordings.values() for part in recording.tables())
    alike = (pd.DataFrame(join(list(run))) for _, run in itertools.groupby(parts, key=list))
    table = pd.concat(alike, ignore_index=True).infer_objects()
    seconds = [name for name in table.columns if name.endswith("_seconds")]
    table.loc[table["used"] > 0, seconds] = table.loc[table["used"] > 0, seconds].fillna(0)
    return table.astype({"face_id": "Int64"} if "face_id" in table else {})
