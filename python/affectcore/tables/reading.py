"""Rows that `analyze` made, read back a chunk at a time."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError
from . import records
from .cells import unguarded
from .columns import Column, Columns, Kind, Role
from .rows import Rows, join, split, taken
from .writing import Format

RowsLike = pd.DataFrame | str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
#: Says whether a column of a file is worth reading
Wanted = Callable[[Column], bool]

_CHUNK = 2**17


def table_files(rows: str | os.PathLike[str] | Sequence[str | os.PathLike[str]]) -> list[Path]:
    """A folder gives the finished tables below it: those with a record beside them."""
    files, suffixes = [], [format.suffix for format in Format]
    for path in map(Path, [rows] if isinstance(rows, str | os.PathLike) else rows):
        recorded = [record.with_suffix("") for record in sorted(path.rglob("*.json"))]
        tables = [table for table in recorded if table.suffix in suffixes]
        if not (tables or path.is_file()):
            raise InputError(
                f"{path} holds no table of rows" if path.exists() else f"{path} does not exist"
            )
        files += tables or [path]
    return files


def chunks(rows: RowsLike, wanted: Wanted = lambda column: True) -> Iterator[pd.DataFrame]:
    """Chunks in which each source's rows run forward in time. `records.columns_of` reads them."""
    if isinstance(rows, pd.DataFrame):
        _check("rows", list(rows.columns))
        order = np.lexsort((rows["timestamp"], pd.factorize(rows["source"])[0]))
        for start in range(0, len(rows), _CHUNK):
            yield rows.iloc[order[start : start + _CHUNK]]
        return
    for path in table_files(rows):
        try:
            yield from (_parquet if Format.of(path) is Format.PARQUET else _csv)(path, wanted)
        except InputError:
            raise
        except ValueError as error:
            raise InputError(f"{path} is not a table as analyze writes it: {error}") from None


def read_like(path: Path, empty: Rows) -> Rows:
    """A file's rows, with the columns and the types of `empty`."""

    def converted(cells: pd.Series[Any], like: np.dtype[Any]) -> Any:
        if like.kind == "O":
            return np.where(cells.isna(), np.array(None), cells.to_numpy(object))
        return cells.to_numpy(float, na_value=np.nan).astype(like)

    blocks = [
        {name: converted(chunk[name], like.dtype) for name, like in empty.items()}
        for chunk in chunks(path)
    ]
    return join([empty, *blocks])


def by_source(chunk: pd.DataFrame) -> Iterator[tuple[Any, Rows]]:
    """Each source's rows as plain arrays, which cost far less than pandas when sources are many."""
    codes, sources = pd.factorize(chunk["source"])
    rows = {
        name: chunk[name].to_numpy()
        if kind is Kind.TEXT or role is Role.LABEL
        else chunk[name].to_numpy(float, na_value=np.nan)
        for name, role, kind, _ in records.columns_of(chunk)
    }
    if (np.diff(codes) < 0).any():
        order = np.argsort(codes, kind="stable")
        codes, rows = codes[order], taken(rows, order)
    return zip(sources, split(rows, codes, len(sources)), strict=True)


def _check(table: object, names: list[str]) -> None:
    for needed in ("source", "timestamp"):
        if needed not in names:
            raise InputError(
                f"{table} is not a table as analyze writes it: it has no {needed} column"
            )


def _chosen(path: Path, names: list[str], wanted: Wanted) -> Columns:
    _check(path, names)
    return Columns(filter(wanted, records.columns_in_file(path, names)))


def _type_in_csv(column: Column) -> str:
    if column.kind is Kind.TEXT:
        return "object"
    return "int64" if column.role is Role.LABEL and column.kind is Kind.WHOLE else "float64"


def _csv(path: Path, wanted: Wanted) -> Iterator[pd.DataFrame]:
    headings = {unguarded(heading): heading for heading in pd.read_csv(path, nrows=0).columns}
    columns = _chosen(path, list(headings), wanted)
    types = {headings[column.name]: _type_in_csv(column) for column in columns}
    text = [column.name for column in columns if column.kind is Kind.TEXT]
    with pd.read_csv(
        path,
        usecols=list(types),
        dtype=types,
        keep_default_na=False,
        na_values=[""],
        chunksize=_CHUNK,
    ) as reader:
        for chunk in reader:
            chunk.columns = pd.Index(columns.names())
            for name in text:
                chunk[name] = chunk[name].astype("category").cat.rename_categories(unguarded)
            yield records.declare(chunk, columns)


def _parquet(path: Path, wanted: Wanted) -> Iterator[pd.DataFrame]:
    import pyarrow.parquet as pq

    with pq.ParquetFile(path, pre_buffer=False) as file:
        columns = _chosen(path, file.schema_arrow.names, wanted)
        for batch in file.iter_batches(_CHUNK, columns=columns.names()):
            yield records.declare(batch.to_pandas(strings_to_categorical=True), columns)
