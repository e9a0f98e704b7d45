"""Writing rows as CSV or Parquet, a block at a time."""

from __future__ import annotations

import contextlib
import importlib.util
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np

from .._base.atomic import replacing
from .._base.checks import Array
from ..errors import InputError
from .rows import Rows, is_optional_integer, join

if TYPE_CHECKING:
    import pandas as pd

Sink = Callable[[Rows], None]
_ROW_GROUP = 2**14


def refuse_overwriting(outputs: Iterable[Path], inputs: Iterable[object]) -> None:
    """Raise if an output is among the `inputs`, or is the table of labels in such a folder."""

    def identity(path: Path) -> tuple[int, int]:
        status = path.stat()
        return status.st_dev, status.st_ino

    given = [Path(name) for name in inputs if isinstance(name, str | os.PathLike)]
    given += [table for path in given if path.is_dir() for table in path.glob("[Ll]abels.*")]
    taken = {identity(path) for path in given if path.is_file()}
    for path in outputs:
        if path.is_file() and identity(path) in taken:
            raise InputError(f"{path} is an input, and would be overwritten")


def check_format(path: Path, inputs: Iterable[object] = ()) -> None:
    """Refuse a name that cannot or must not be written, before any work is done."""
    refuse_overwriting([path], inputs)
    if path.suffix.lower() == ".parquet":
        if not importlib.util.find_spec("pyarrow"):
            raise ValueError("Parquet needs pyarrow: pip install 'affectcore[parquet]'")
    elif path.suffix.lower() != ".csv" and (path.is_file() or path.is_dir() or not path.exists()):
        raise ValueError(f"{path} must end in .csv or .parquet")


def save(table: pd.DataFrame, path: Path | None) -> None:
    """Write a whole table atomically or, for None, to standard output."""
    rows: Rows = {}
    for name, column in table.items():
        if column.dtype.kind not in "iuf":
            rows[str(name)] = np.where(column.isna(), np.array(None), column.to_numpy(object))
        else:
            rows[str(name)] = column.to_numpy(float if column.hasnans else None)
    with (
        replacing(path) if path else contextlib.nullcontext(sys.stdout.buffer) as file,
        writer(file, path.suffix if path else "", rows) as append,
    ):
        append(rows)


def writer(file: BinaryIO, suffix: str, empty: Rows) -> contextlib.AbstractContextManager[Sink]:
    """A function that appends rows to `file`. `empty` gives the columns and their types."""
    return (_parquet if suffix.lower() == ".parquet" else _csv)(file, empty)


def _text(value: object) -> str:
    """A CSV cell that a spreadsheet shows as it is, and never runs as a formula."""
    text = "" if value is None or value != value else str(value)
    if isinstance(value, str) and text.lstrip().startswith(("=", "+", "-", "@")):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if any(c in text for c in ',;"\t\r\n') else text


def _cells(name: str, values: Array) -> list[str]:
    if values.dtype == object:
        known = {value: _text(value) for value in set(values.tolist())}
        return [known[value] for value in values.tolist()]
    whole = values.dtype.kind in "iu" or is_optional_integer(name)
    layout = "%d" if whole else "%.6f"
    return [layout % value if value == value else "" for value in values.tolist()]


@contextlib.contextmanager
def _csv(file: BinaryIO, empty: Rows) -> Iterator[Sink]:
    def write(lines: Any) -> None:
        file.write("".join(",".join(line) + "\n" for line in lines).encode(errors="replace"))
        file.flush()

    def append(rows: Rows) -> None:
        for start in range(0, len(next(iter(rows.values()))), _ROW_GROUP):
            some = slice(start, start + _ROW_GROUP)
            write(zip(*(_cells(name, rows[name][some]) for name in empty), strict=True))

    write([map(_text, empty)])
    yield append


@contextlib.contextmanager
def _parquet(file: BinaryIO, empty: Rows) -> Iterator[Sink]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def column(name: str, values: Array) -> Any:
        if values.dtype == object:
            text = [v if v is None else str(v).encode(errors="replace") for v in values.tolist()]
            return pa.array(text, pa.string())
        return pa.array(values, pa.int64() if is_optional_integer(name) else None, from_pandas=True)

    def table(rows: Rows) -> Any:
        return pa.table({name: column(name, rows[name]) for name in empty})

    held: list[Rows] = []
    count = 0

    def append(rows: Rows) -> None:
        nonlocal count
        held.append(rows)
        if (count := count + len(next(iter(rows.values())))) >= _ROW_GROUP:
            parquet.write_table(table(join(held)))
            held.clear()
            count = 0

    with pq.ParquetWriter(file, table(empty).schema) as parquet:
        yield append
        if held:
            parquet.write_table(table(join(held)))
