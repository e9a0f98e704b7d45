"""`affectcore report`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from .. import batch, media, report, tables
from ..analysis import sources_of
from ..errors import InputError
from ..model import load_model
from ..report.content import describe
from ..rows import Rows, as_frame, join
from ..settings import Settings
from ..sources import Source
from ..summaries import reading
from ..summaries.events import Events
from . import say
from .services import Bar

Result = tuple[Source, pd.DataFrame | None, str | None]


def run(
    input: str,
    output: str,
    rows: str | None,
    events: list[str] | None,
    no_faces: bool,
    threads: int | None,
    quiet: bool,
    model: str | None,
    **options: Any,
) -> int:
    """Write a page for one recording or, for several, an index with a page for each."""
    path, sources = Path(output), sources_of(input)
    if path.suffix.lower() not in (".html", ".htm") or not path.parent.is_dir():
        raise ValueError(f"{output} must end in .html, in a folder that exists")
    tables.refuse_overwriting([path], [input, rows])
    schedule = Events(events) if events else None
    marks = {source.name: schedule.of(source.name) for source in sources} if schedule else {}
    if schedule:
        schedule.check()
    alone = len(sources) == 1 and not Path(input).is_dir()
    root = os.path.commonpath([Path(str(source.content)).absolute().parent for source in sources])

    entries: list[tuple[str, Path | None, Any]] = []
    failed = False
    with Bar("frames" if len(sources) == 1 else "files", quiet) as bar:
        settings = Settings(load_model(model), **options)
        results = _saved(sources, rows) if rows else _fresh(sources, settings, threads, bar)
        for source, table, failure in results:
            file = Path(str(source.content))
            name = os.path.relpath(file, root)
            if failure:
                failed = True
                bar.say(failure)
                failure = failure.replace(str(file), name)
            if table is None:
                entries.append((name, None, failure))
                continue
            page = path if alone else path.with_name(f"{path.stem}_pages") / f"{len(entries)}.html"
            page.parent.mkdir(exist_ok=True)
            content = describe(table, marks.get(source.name), None if no_faces else file)
            plays = not no_faces and file.suffix.lower() not in media.PICTURE_SUFFIXES
            content |= {"video": plays and report.link(file, page), "failure": failure}
            report.write_page(page, name, content)
            faces = [
                {key: face[key] for key in ("tracked", "quality")} for face in content["faces"]
            ]
            entries.append((name, page, {**content, "times": "", "faces": faces}))
    if not alone:
        report.write_index(path, Path(input).absolute().name, entries)
    if not quiet and not failed:
        say(f"wrote {output}")
    return int(failed)


def _fresh(
    sources: list[Source], settings: Settings, threads: int | None, bar: Bar
) -> Iterator[Result]:
    blocks: list[Rows] = []
    for outcome in batch.run(
        sources, settings, lambda _, rows: blocks.append(rows), threads=threads, progress=bar
    ):
        yield outcome.source, as_frame(join(blocks)) if blocks else None, outcome.failure
        blocks.clear()


def _saved(sources: list[Source], rows: str) -> Iterator[Result]:
    """Rows name their source as it was given then, so the longest common ending decides."""
    table = pd.concat(reading.chunks(rows, whole=True), ignore_index=True)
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
