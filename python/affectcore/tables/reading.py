"""Rows that `analyze` made, read back a chunk at a time."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError
from .rows import BOX, FIXED_COLUMNS, POSE, Rows, is_presence, split, taken

RowsLike = pd.DataFrame | str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_CHUNK = 2**17
_UNUSED = {"frame", "confidence", *BOX, *POSE}


def dimensions_of(columns: Sequence[str]) -> list[str]:
    """The rated dimensions, such as valence."""
    return [name for name in columns if name in ("valence", "arousal") or f"{name}_sd" in columns]


def measures_of(columns: Sequence[str]) -> list[str]:
    """The columns whose means are taken."""
    others = [name for name in columns if name.startswith("p_") or is_presence(name)]
    conditions = [name for name in ("quality", "speaking") if name in columns]
    return [*dimensions_of(columns), *others, *conditions]


def labels_of(columns: Sequence[str]) -> list[str]:
    """The columns that a manifest added."""
    known = {*FIXED_COLUMNS, *measures_of(columns)}
    return [
        c for c in columns if c not in known and not c.endswith("_sd") and c[:2] + c[-2:] != "AU_p"
    ]


def table_files(rows: str | os.PathLike[str] | Sequence[str | os.PathLike[str]]) -> list[Path]:
    """A folder gives the finished tables below it: those with a record beside them."""
    files = []
    for path in map(Path, [rows] if isinstance(rows, str | os.PathLike) else rows):
        records = sorted(path.rglob("*.json")) if path.is_dir() else []
        tables = [
            t for t in (r.with_suffix("") for r in records) if t.suffix in (".csv", ".parquet")
        ]
        if not (tables or path.is_file()):
            raise InputError(
                f"{path} holds no table of rows" if path.exists() else f"{path} does not exist"
            )
        files += tables or [path]
    return files


def chunks(rows: RowsLike, *, whole: bool = False) -> Iterator[pd.DataFrame]:
    """Chunks in which each source's rows run forward in time.

    Unless `whole`, files give only the columns that a summary needs.
    """
    if isinstance(rows, pd.DataFrame):
        _check("rows", list(rows.columns), whole)
        order = np.lexsort((rows["timestamp"], pd.factorize(rows["source"])[0]))
        for start in range(0, len(rows), _CHUNK):
            yield rows.iloc[order[start : start + _CHUNK]]
        return
    for path in table_files(rows):
        try:
            yield from (_parquet if path.suffix.lower() == ".parquet" else _csv)(path, whole)
        except InputError:
            raise
        except ValueError as error:
            raise InputError(f"{path} is not a table as analyze writes it: {error}") from None


def by_source(chunk: pd.DataFrame) -> Iterator[tuple[Any, Rows]]:
    """Each source's rows as plain arrays, which cost far less than pandas when sources are many."""
    codes, sources = pd.factorize(chunk["source"])
    names = list(chunk.columns)
    numeric = {"timestamp", "face_id", "success", *measures_of(names)}
    rows = {
        name: chunk[name].to_numpy(float, na_value=np.nan)
        if name in numeric
        else chunk[name].to_numpy()
        for name in names
    }
    if (np.diff(codes) < 0).any():
        order = np.argsort(codes, kind="stable")
        codes, rows = codes[order], taken(rows, order)
    return zip(sources, split(rows, codes, len(sources)), strict=True)


def _check(name: object, columns: list[str], whole: bool) -> list[str]:
    if absent := [column for column in ("source", "timestamp") if column not in columns]:
        raise InputError(
            f"{name} is not a table as analyze writes it: it has no {absent[0]} column"
        )
    wanted = {*labels_of(columns), *measures_of(columns), *FIXED_COLUMNS} - _UNUSED
    # Dimensions of a user's own are known by their error bars.
    wanted |= {f"{c}_sd" for c in dimensions_of(columns) if c not in ("valence", "arousal")}
    return [column for column in columns if whole or column in wanted]


def _csv(path: Path, whole: bool) -> Iterator[pd.DataFrame]:
    columns = _check(path, list(pd.read_csv(path, nrows=0).columns), whole)
    text = [c for c in columns if c in ("source", "person", "expression", *labels_of(columns))]
    types = {column: "object" if column in text else "float64" for column in columns}
    with pd.read_csv(
        path, usecols=columns, dtype=types, keep_default_na=False, na_values=[""], chunksize=_CHUNK
    ) as reader:
        for chunk in reader:
            for column in text:
                chunk[column] = chunk[column].astype("category").cat.rename_categories(_unguarded)
            yield chunk


def _unguarded(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it."""
    return text[1:] if text[0] == "'" and text[1:].lstrip()[:1] in tuple("=+-@") else text


def _parquet(path: Path, whole: bool) -> Iterator[pd.DataFrame]:
    import pyarrow.parquet as pq

    with pq.ParquetFile(path, pre_buffer=False) as file:
        for batch in file.iter_batches(
            _CHUNK, columns=_check(path, file.schema_arrow.names, whole)
        ):
            yield batch.to_pandas(strings_to_categorical=True)
