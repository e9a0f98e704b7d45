"""Writing rows as CSV or Parquet, a block at a time."""

from __future__ import annotations

import contextlib
import importlib.util
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

from ._checks import Array
from .rows import OPTIONAL_INTEGERS, Rows, join

Sink = Callable[[Rows], None]
SUFFIXES = (".csv", ".parquet")
_ROW_GROUP = 2**14


def check_format(path: Path) -> None:
    """Refuse a name whose format cannot be written, before any work is done."""
    if path.suffix.lower() == ".parquet":
        if not importlib.util.find_spec("pyarrow"):
            raise ValueError("Parquet needs pyarrow: pip install 'affectcore[parquet]'")
    elif path.suffix.lower() != ".csv" and (path.is_file() or not path.exists()):
        raise ValueError(f"{path} must end in .csv or .parquet, or in / for a folder")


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
    whole = values.dtype.kind in "iu" or name in OPTIONAL_INTEGERS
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
        return pa.array(values, pa.int64() if name in OPTIONAL_INTEGERS else None, from_pandas=True)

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
