"""Pages that show results beside the face, and work offline."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from ..inputs.sources import Source
from . import pages
from .content import describe
from .results import Result


def write(
    path: Path,
    given: Path,
    sources: list[Source],
    results: Iterable[Result],
    events: Mapping[Any, pd.DataFrame],
    faces: bool,
    say: Callable[[str], object],
) -> bool:
    """A page for one recording or, for several, an index with a page for each.

    `given` is what the user named. Failures go to `say`. Returns whether there was one.
    """
    alone = len(sources) == 1 and not given.is_dir()
    root = os.path.commonpath([Path(str(source.content)).absolute().parent for source in sources])
    entries: list[str] = []
    failed = False
    for source, table, failure in results:
        file = Path(str(source.content))
        name = os.path.relpath(file, root)
        if failure:
            failed = True
            say(failure)
            failure = failure.replace(str(file), name)
        if table is None:
            entries.append(pages.failed_entry(name, str(failure)))
            continue
        page = path if alone else path.with_name(f"{path.stem}_pages") / f"{len(entries)}.html"
        page.parent.mkdir(exist_ok=True)
        content = describe(table, events.get(source.name), file if faces else None)
        plays = faces and not source.is_picture
        content |= {"video": plays and pages.link(file, page), "failure": failure}
        pages.write_page(page, name, content)
        entries.append(pages.entry(name, pages.link(page, path), content))
    if not alone:
        pages.write_index(path, given.absolute().name, entries)
    return failed
