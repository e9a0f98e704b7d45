"""Where a job's rows go: one table, or a folder with a table for each source.

Each table appears whole or not at all. A record of how it was made follows it, as `NAME.json`.
"""

from __future__ import annotations

import contextlib
import dataclasses
import json
import os
import sys
from pathlib import Path
from typing import Any

from .. import __version__
from .._base.atomic import replacing
from .._base.fitted import fingerprint
from ..errors import InputError
from ..inputs.sources import Source
from ..model import actions_of
from ..tables import writing
from ..tables.rows import Rows
from .batch import Outcome
from .settings import Settings


def describe(settings: Settings, model: object, baseline: object) -> dict[str, Any]:
    """All that the rows depend on, but for the sources."""
    options = {field.name: getattr(settings, field.name) for field in dataclasses.fields(settings)}
    options["model"] = {"name": str(model or "default"), "sha256": fingerprint(settings.model)}
    if settings.actions:
        options["model"]["actions_sha256"] = fingerprint(actions_of(settings.model))
    measured = fingerprint(options.pop("baselines"))
    options["baseline"] = baseline and {"name": str(baseline), "sha256": measured}
    return json.loads(json.dumps({"affectcore": __version__, **options}))


def _record_of(table: Path) -> Path:
    return table.with_name(f"{table.name}.json")


class Table:
    """One table for all sources, on standard output if `path` is None."""

    def __init__(self, path: Path | None, empty: Rows, description: dict[str, Any]) -> None:
        self._path, self._empty, self._record = path, empty, {**description}
        self._record["failures"] = []
        self._stack = contextlib.ExitStack()
        self._append: writing.Sink | None = None

    def __enter__(self) -> Table:
        if self._path:
            self._file = self._stack.enter_context(replacing(self._path))
        else:
            self._file = sys.stdout.buffer
        return self

    def write(self, source: Source | None, rows: Rows) -> None:
        """Append rows."""
        if self._append is None:
            writer = writing.writer(
                self._file, self._path.suffix if self._path else "", self._empty
            )
            self._append = self._stack.enter_context(writer)
        self._append(rows)

    def finish(self, outcome: Outcome) -> None:
        """Note how a source went."""
        if outcome.failure:
            self._record["failures"].append(outcome.failure)

    def __exit__(self, kind: Any, error: BaseException | None, trace: Any) -> None:
        if error is None and self._append is None:
            if self._record["failures"]:  # nothing was read, so an earlier table stays
                error = InputError()
            else:
                self.write(None, self._empty)
        if error is not None:
            self._stack.__exit__(type(error), error, trace)
            return
        with self._stack:
            if self._path:
                _record_of(self._path).unlink(missing_ok=True)
        if self._path and self._path.is_file():
            with replacing(_record_of(self._path)) as file:
                record = {**self._record, "bytes": self._path.stat().st_size}
                file.write(json.dumps(record, indent=2).encode())


class Folder:
    """A table for each source, in a tree like that of the sources below their common folder."""

    def __init__(
        self,
        folder: Path,
        suffix: str,
        given: list[Path],
        empty: Rows,
        description: dict[str, Any],
    ) -> None:
        self._folder, self._suffix = folder, suffix
        self._empty, self._description = empty, description
        parents = [_absolute(path if path.is_dir() else path.parent) for path in given]
        self._root = os.path.commonpath(parents)
        self._records: dict[str | int, dict[str, Any]] = {}
        self._stack = contextlib.ExitStack()
        self._table: Table | None = None

    def path(self, source: Source) -> Path:
        """The source's table."""
        return self._folder / f"{_absolute(source.content).relative_to(self._root)}{self._suffix}"

    def is_finished(self, source: Source) -> bool:
        """Whether its table was made, without failure, from this input and with these settings."""
        wanted, path = self._record(source), self.path(source)
        try:
            record = json.loads(_record_of(path).read_bytes())
            other, size = Path(record["input"]["path"]), path.stat().st_size
        except (OSError, ValueError, KeyError, TypeError):
            return False
        if other.exists() and other.resolve() != Path(wanted["input"]["path"]).resolve():
            raise InputError(f"{path} holds the rows of another file, {other}: use another folder")
        return record == {**wanted, "failures": [], "bytes": size}

    def __enter__(self) -> Folder:
        return self

    def __exit__(self, *failure: Any) -> None:
        self._stack.__exit__(*failure)

    def write(self, source: Source, rows: Rows) -> None:
        """Append rows to the source's table."""
        self._table_of(source).write(source, rows)

    def finish(self, outcome: Outcome) -> None:
        """Put the source's table in its place."""
        self._table_of(outcome.source).finish(outcome)
        self._stack.close()
        self._table = None

    def _table_of(self, source: Source) -> Table:
        if self._table is None:
            self.path(source).parent.mkdir(parents=True, exist_ok=True)
            table = Table(self.path(source), self._empty, self._record(source))
            self._table = self._stack.enter_context(table)
        return self._table

    def _record(self, source: Source) -> dict[str, Any]:
        """Taken once, before the source is read, in case it is still being written."""
        if source.name not in self._records:
            record = {**self._description, "input": _state(source), "labels": dict(source.labels)}
            if own := source.baseline:
                record["baseline"] = {**_state(own.source), "start": own.start, "end": own.end}
            self._records[source.name] = record
        return self._records[source.name]


def _state(source: Source) -> dict[str, Any]:
    path = _absolute(source.content)
    status = (
        {"bytes": path.stat().st_size, "modified": path.stat().st_mtime_ns} if path.exists() else {}
    )
    return {"path": str(path), **status}


def _absolute(path: Any) -> Path:
    """Without "..", and with links as they are named."""
    return Path(os.path.normpath(Path(path).absolute()))
