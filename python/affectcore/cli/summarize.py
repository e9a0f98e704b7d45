"""`affectcore summarize`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ..summaries import summarize
from ..tables import writing
from ..tables.reading import table_files


def run(rows: list[str], output: str | None, events: list[str] | None, **options: Any) -> int:
    """Write the summary."""
    if output:
        writing.check_format(Path(output), [*table_files(rows), *(events or ())])
    writing.save(summarize(rows, events=events, **options), Path(output) if output else None)
    return 0
