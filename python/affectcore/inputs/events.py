"""Events, and the recordings that they belong to."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError
from ..tables.columns import Kind, label_column
from ..tables.sheets import Sheet, key, read_sheet

Table = pd.DataFrame | str | os.PathLike[str]
EventsLike = Table | Sequence[Table]

_KNOWN = ("source", "file", "onset", "offset", "duration", "label", "trial_type", "clock_offset")
EVERY = "*"


def _parts(name: object) -> tuple[str, ...]:
    return PurePosixPath(key(name).replace("\\", "/")).parts


class Events:
    """Each event names its source by the end of its path, with or without the suffix."""

    def __init__(self, given: EventsLike) -> None:
        tables: Any = [given] if isinstance(given, pd.DataFrame | str | os.PathLike) else given
        self._table = pd.concat(
            [_read(read_sheet(t, ["onset"])) for t in tables], ignore_index=True
        )
        groups = self._table.groupby("_name").indices
        self._rows: dict[str, Any] = {str(name): rows for name, rows in groups.items()}
        self._names: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._tails: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for name in self._rows:
            parts = _parts(name)
            self._names[parts].append(name)
            for start in range(1, len(parts)):
                self._tails[parts[start:]].append(name)
        self._matched: dict[str, list[Any]] = {name: [] for name in self._rows}
        self._guessed = set(self._table["_name"][self._table["_guessed"]])
        self._sources: list[Any] = []
        #: Whether a table without sources was taken to be of the only recording
        self._alone = False

    def of(self, source: Any) -> pd.DataFrame:
        """The events of a source, in its own time."""
        *folders, file = _parts(source) or ("",)
        stem = PurePosixPath(file).stem
        endings = [(*folders[i:], last) for i in range(len(folders) + 1) for last in (file, stem)]
        names = {name for ending in endings for name in self._names.get(ending, ())}
        names |= {*self._tails.get((*folders, file), ()), *({EVERY} & set(self._rows))}
        # A BIDS table has no source, but shares the start of its name with the recording.
        names |= {name for name in self._guessed if f"{stem}_".startswith(f"{key(name)}_")}
        if not self._sources and not names and len(self._rows) == len(self._guessed) == 1:
            names, self._alone = set(self._guessed), True
        self._sources.append(source)
        for name in names:
            self._matched[name].append(source)
        rows = np.sort(np.concatenate([np.empty(0, int), *(self._rows[name] for name in names)]))
        return self._table.iloc[rows].drop(columns=["_name", "_guessed"])

    def check(self) -> None:
        """Once all sources are known, raise unless each event has found exactly one."""
        for name, sources in self._matched.items():
            if name in self._guessed and (not sources or (self._alone and len(self._sources) > 1)):
                raise InputError(
                    "the events do not say which recording they belong to: add a source column, "
                    f"with {EVERY} for events that are the same in all"
                )
            if not sources:
                known = ", ".join(map(str, self._sources[:3]))
                raise InputError(
                    f"the events of {name} match no recording. The rows are of {known}…"
                )
            if len(sources) > 1 and name != EVERY:
                raise InputError(f"the events of {name} match both {sources[0]} and {sources[1]}")


def _carried(sheet: Sheet, column: str) -> Any:
    """A column of the user's, as numbers if it holds nothing else."""
    values = sheet.values(column)
    is_text = column == "subject" or label_column(column, values).kind is Kind.TEXT
    return sheet.cells[column] if is_text else pd.Series(values, sheet.cells.index)


def _read(sheet: Sheet) -> pd.DataFrame:
    onset = sheet.numbers("onset")
    sheet.refuse(np.isnan(onset), "onset is empty")
    offset = sheet.numbers("offset")
    offset = np.where(np.isnan(offset), onset + sheet.numbers("duration"), offset)
    sheet.refuse(np.isnan(offset), "the event has neither an offset nor a duration")
    sheet.refuse(offset < onset, "the event ends before its onset")

    column = "source" if "source" in sheet else "file"
    names = sheet.text(column)
    if column in sheet:
        sheet.refuse(names == "", f"{column} is empty")
    else:
        names = np.full(len(onset), Path(sheet.name).stem.removesuffix("_events"))
    # A file's clock offset needs to be given only once.
    clock = pd.Series(sheet.numbers("clock_offset")).groupby(np.array([key(n) for n in names]))
    sheet.refuse(clock.transform("nunique") > 1, "this source has two different clock offsets")
    shift = clock.transform("first").fillna(0).to_numpy()
    label = sheet.cells.get("label", sheet.cells.get("trial_type", ""))
    others = {
        heading: _carried(sheet, name)
        for name, heading in sheet.headings.items()
        if name not in _KNOWN
    }
    columns = {"label": label, "onset": onset + shift, "offset": offset + shift, **others}
    return pd.DataFrame(
        {**columns, "_name": names, "_guessed": column not in sheet}, sheet.cells.index
    )
