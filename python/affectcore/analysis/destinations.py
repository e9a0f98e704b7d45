"""Where a job's rows go: memory, one table, or a folder with a table for each source.

Each table appears whole or not at all, and its record follows it.
"""

from __future__ import annotations

import abc
import contextlib
import os
from collections import defaultdict
from pathlib import Path
from typing import Any, BinaryIO

from .._base.atomic import replacing
from ..errors import InputError
from ..inputs.sources import Source
from ..media import frame_files
from ..tables import records, writing
from ..tables.columns import Columns
from ..tables.records import Record
from ..tables.rows import Rows
from ..tables.writing import Format
from .batch import Outcome


class Destination(contextlib.AbstractContextManager["Destination"]):
    """Takes each source's rows and then its outcome, inside a `with` block."""

    @abc.abstractmethod
    def write(self, source: Source, rows: Rows) -> None:
        """Take some rows."""

    def finish(self, outcome: Outcome) -> None:
        """Note how a source went."""

    def __exit__(self, kind: Any, error: BaseException | None, trace: Any) -> None:
        """Complete the result, unless there was an `error`."""


class Memory(Destination):
    """Keeps the `blocks` of rows, in order."""

    def __init__(self) -> None:
        self.blocks: list[Rows] = []
        self.blocks_of: dict[str | int, list[Rows]] = defaultdict(list)

    def write(self, source: Source, rows: Rows) -> None:
        self.blocks.append(rows)
        self.blocks_of[source.name].append(rows)


class Table(Destination):
    """One table for all sources: at a path, with its record, or as CSV in an open file."""

    def __init__(self, target: Path | BinaryIO, columns: Columns, record: Record) -> None:
        self._target, self._columns, self._record = target, columns, record
        self._path = target if isinstance(target, Path) else None
        self._failures: list[str] = []
        self._losses: list[Record] = []
        self._stack = contextlib.ExitStack()
        self._append: writing.Sink | None = None

    def __enter__(self) -> Table:
        if isinstance(self._target, Path):
            self._file = self._stack.enter_context(replacing(self._target))
        else:
            self._file = self._target
        return self

    def write(self, source: Source, rows: Rows) -> None:
        self._begin()(rows)

    def finish(self, outcome: Outcome) -> None:
        if outcome.failure:
            self._failures.append(outcome.failure)
        self._losses += [{"source": outcome.source.name, **one._asdict()} for one in outcome.losses]

    def __exit__(self, kind: Any, error: BaseException | None, trace: Any) -> None:
        if error is None and self._append is None and self._failures:
            error = InputError()  # nothing was read, so an earlier table stays
        if error is not None:
            self._stack.__exit__(type(error), error, trace)
            return
        self._begin()
        with self._stack:
            if self._path:
                records.path_of(self._path).unlink(missing_ok=True)
        if self._path and self._path.is_file():
            faults = {"failures": self._failures, "losses": self._losses or None}
            records.write(self._path, self._record | faults, self._columns)

    def _begin(self) -> writing.Sink:
        """Write the header, unless that is done."""
        if self._append is None:
            writer = writing.writer(self._file, Format.of(self._path), self._columns)
            self._append = self._stack.enter_context(writer)
        return self._append


class Folder(Destination):
    """A table for each source, in a tree like that below the folder that holds all `inputs`."""

    def __init__(
        self, folder: Path, format: Format, inputs: list[Path], columns: Columns, record: Record
    ) -> None:
        self._folder, self._format = folder, format
        self._columns, self._shared_record = columns, record
        parents = [_absolute(path if path.is_dir() else path.parent) for path in inputs]
        self._root = os.path.commonpath(parents)
        self._records: dict[str | int, Record] = {}
        self._stack = contextlib.ExitStack()
        self._table: Table | None = None

    def path(self, source: Source) -> Path:
        """The source's table."""
        place = _absolute(source.content).relative_to(self._root)
        return self._folder / f"{place}{self._format.suffix}"

    def is_finished(self, source: Source) -> bool:
        """Whether its table was made, without failure, from this input and with these settings."""
        wanted, path = self._record(source), self.path(source)
        found = records.read(path)
        try:
            other = Path(found["input"]["path"])
        except (KeyError, TypeError):
            return False
        is_another = other.exists() and other.resolve() != Path(wanted["input"]["path"]).resolve()
        if is_another and path.exists():
            raise InputError(f"{path} holds the rows of another file, {other}: use another folder")
        return records.vouches_for(found, path, wanted, self._columns)

    def write(self, source: Source, rows: Rows) -> None:
        self._table_of(source).write(source, rows)

    def finish(self, outcome: Outcome) -> None:
        """Put the source's table in its place."""
        self._table_of(outcome.source).finish(outcome)
        self._stack.close()
        self._table = None

    def __exit__(self, kind: Any, error: BaseException | None, trace: Any) -> None:
        self._stack.__exit__(kind, error, trace)

    def _table_of(self, source: Source) -> Table:
        if self._table is None:
            self.path(source).parent.mkdir(parents=True, exist_ok=True)
            table = Table(self.path(source), self._columns, self._record(source))
            self._stack.enter_context(table)
            self._table = table
        return self._table

    def _record(self, source: Source) -> Record:
        """Taken once, before the source is read, in case it is still being written."""
        if source.name not in self._records:
            record = {**self._shared_record, "input": _state(source), "labels": dict(source.labels)}
            if source.baseline:
                shown_in, start, end = source.baseline
                record["baseline"] = {**_state(shown_in), "start": start, "end": end}
            self._records[source.name] = record
        return self._records[source.name]


def _state(source: Source) -> dict[str, Any]:
    path = _absolute(source.content)
    if not path.exists():
        return {"path": str(path)}
    files = [file.stat() for file in (source.is_folder and frame_files(path)) or [path]]
    size, modified = sum(file.st_size for file in files), max(file.st_mtime_ns for file in files)
    return {"path": str(path), "bytes": size, "modified": modified}


def _absolute(path: Any) -> Path:
    """Without "..", and with links as they are named."""
    return Path(os.path.normpath(Path(path).absolute()))
