"""A table that lists a study's recordings."""

from __future__ import annotations

import os
from pathlib import Path

import pandas as pd

from ..tables.rows import is_reserved
from .sheets import Sheet, key, read_sheet
from .sources import Excerpt, Source, as_interval


def read_manifest(table: str | os.PathLike[str] | pd.DataFrame) -> list[Source]:
    """A source for each `file`, with its `baseline`. The other columns become its labels."""
    sheet = read_sheet(table, ["file"])
    names, paths = sheet.text("file"), sheet.paths("file")
    sheet.refuse(names == "", "file is empty")
    sheet.refuse(pd.Series(paths).duplicated(), "this file is listed twice")
    labels = {}
    for column, heading in sheet.headings.items():
        if column not in ("file", "baseline"):
            name = "subject" if column == "subject" else heading
            # Labels such as `valence` would hide the estimates of that name.
            taken = is_reserved(column) or column in ("valence", "arousal")
            labels[f"{column}_label" if taken else name] = sheet.cells[column].tolist()
    sources = [
        Source(
            name.replace("\\", "/"),
            path,
            tuple((c, cells[i] or None) for c, cells in labels.items()),
        )
        for i, (name, path) in enumerate(zip(names, paths, strict=True))
    ]
    return _with_baselines(sheet, sources) if any(sheet.text("baseline")) else sources


def _with_baselines(sheet: Sheet, sources: list[Source]) -> list[Source]:
    """A row without a baseline takes its subject's."""
    people = [
        key(one or source.name) for one, source in zip(sheet.text("subject"), sources, strict=True)
    ]
    cells = zip(sheet.cells.index, sheet.text("baseline"), sheet.paths("baseline"), strict=True)
    own: dict[int, Excerpt] = {}
    owners: dict[Path, str] = {}
    for row, (line, text, path) in enumerate(cells):
        try:
            interval = as_interval(text)
        except ValueError as error:
            raise sheet.error(line, str(error)) from None
        if interval:
            own[row] = Excerpt(sources[row], *interval)
        elif text:
            if not path.exists():
                raise sheet.error(
                    line, f"the baseline {text} is no file, and no interval like 0 to 5"
                )
            if owners.setdefault(path.resolve(), people[row]) != people[row]:
                raise sheet.error(
                    line,
                    f"{text} is already another subject's baseline. A baseline belongs to one "
                    "person: give each their own, and the same subject to one person's files",
                )
            own[row] = Excerpt(Source(text, path))
    usual = {people[row]: excerpt for row, excerpt in reversed(own.items())}
    sheet.refuse(
        [person not in usual for person in people],
        "this subject has no baseline, so their numbers could not be compared with the others'",
    )
    return [s._replace(baseline=own.get(row, usual[people[row]])) for row, s in enumerate(sources)]
