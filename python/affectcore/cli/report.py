"""`affectcore report`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from .. import report
from ..analysis import sources_of
from ..analysis.settings import Settings
from ..inputs.events import Events
from ..model import load_model
from ..report import results
from ..tables import writing
from . import say
from .services import Bar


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
    writing.refuse_overwriting([path], [input, rows])
    schedule = Events(events) if events else None
    marks = {source.name: schedule.of(source.name) for source in sources} if schedule else {}
    if schedule:
        schedule.check()
    with Bar("frames" if len(sources) == 1 else "files", quiet) as bar:
        settings = Settings(load_model(model), **options)
        found = (
            results.saved(sources, rows) if rows else results.fresh(sources, settings, threads, bar)
        )
        failed = report.write(path, Path(input), sources, found, marks, not no_faces, bar.say)
    if not quiet and not failed:
        say(f"wrote {output}")
    return int(failed)
