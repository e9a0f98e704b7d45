"""The rows that each page shows: analysed now, or saved before."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from .._base.flow import Progress
from ..analysis import batch
from ..analysis.job import Job
from ..errors import InputError
from ..inputs.sources import Source
from ..tables import reading
from ..tables.rows import Rows, as_frame, join

#: A source, its rows if it has any, and its failure if it had one
Result = tuple[Source, pd.DataFrame | None, str | None]


def fresh(job: Job, threads: int | None, progress: Progress) -> Iterator[Result]:
    """Analyse the job's sources."""
    blocks: list[Rows] = []

    def keep(source: Source, rows: Rows) -> None:
        blocks.append(rows)

    for outcome in batch.run(
        job.sources, job.settings, job.baselines, keep, threads, None, progress
    ):
        if blocks:
            yield outcome.source, as_frame(join(blocks), job.columns), outcome.failure
        else:
            empty = f"{outcome.source.content} has no frame in the chosen time"
            yield outcome.source, None, outcome.failure or empty
        blocks.clear()


def saved(sources: list[Source], rows: str) -> Iterator[Result]:
    """Rows name their source as it was given then, so the longest common ending decides."""
    table = pd.concat(reading.chunks(rows), ignore_index=True)
    groups = table.groupby("source", observed=True).indices

    def shared(source: Source, name: object) -> int:
        paths = Path(str(source.content)).absolute(), Path(str(name).replace("\\", "/"))
        return len(os.path.commonprefix([path.parts[::-1] for path in paths]))  # noqa: RUF071

    for source in sources:
        lengths = {name: shared(source, name) for name in groups}
        best = [name for name, length in lengths.items() if length == max(lengths.values()) > 0]
        if len(best) > 1:
            raise InputError(f"{source.name} could be {best[0]} or {best[1]} in {rows}")
        rivals = best and any(shared(other, best[0]) > lengths[best[0]] for other in sources)
        if best and not rivals:
            yield source, table.iloc[groups[best[0]]], None
        else:
            yield source, None, f"{source.content} has no rows in the table"
