"""`affectcore summarize`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ..summaries import summarize
from ..tables import overwriting, writing
from . import say
from .services import saying_warnings


def run(rows: list[str], output: str | None, events: list[str] | None, **options: Any) -> int:
    """Write the summary."""
    path = Path(output) if output else None
    if path:
        overwriting.refuse_inputs([path], [*rows, *(events or ())])
        writing.check_format(path)
        overwriting.refuse_unless(overwriting.is_summary, path, "a summary")
    with saying_warnings(say):
        writing.save(summarize(rows, events=events, **options), path)
    return 0
