"""Rows of results in memory: as arrays, as a DataFrame and as dicts."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.checks import Array
from .columns import Columns, Kind
from .records import declare

if TYPE_CHECKING:
    import pandas as pd

#: Columns by name. An empty cell is NaN, or None in a column of text or of a user's labels.
Rows = dict[str, Array]


def length(rows: Rows) -> int:
    """The number of rows."""
    return len(next(iter(rows.values())))


def labelled(rows: Rows, labels: dict[str, Any]) -> Rows:
    """`rows`, after columns that each hold one value."""
    count = length(rows)
    return {**{name: np.full(count, value, object) for name, value in labels.items()}, **rows}


def taken(rows: Rows, which: Array | slice) -> Rows:
    """Some of the rows."""
    return {name: values[which] for name, values in rows.items()}


def split(rows: Rows, codes: Array, count: int) -> list[Rows]:
    """The rows of each code from 0 up to `count`. `codes` must not fall."""
    starts = np.searchsorted(codes, range(count + 1)).tolist()
    return [taken(rows, slice(*ends)) for ends in itertools.pairwise(starts)]


def join(blocks: Sequence[Rows]) -> Rows:
    """Blocks with the same columns, one below another."""
    return {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}


def as_frame(rows: Rows, columns: Columns) -> pd.DataFrame:
    """A pandas table that knows its columns' roles."""
    import pandas as pd

    def typed(name: str, kind: Kind) -> Any:
        if kind is Kind.WHOLE and rows[name].dtype.kind == "f":
            return pd.array(rows[name], "Int64")
        return rows[name].astype(float) if kind is Kind.EXACT else rows[name]

    table = pd.DataFrame({column.name: typed(column.name, column.kind) for column in columns})
    return declare(table.infer_objects(), columns)


def as_dicts(rows: Rows, columns: Columns) -> list[dict[str, Any]]:
    """A dict of plain Python values for each row."""
    cells = {name: values.tolist() for name, values in rows.items()}
    for column in columns:
        if column.kind is Kind.WHOLE:
            cells[column.name] = [None if math.isnan(v) else int(v) for v in cells[column.name]]
    return [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]
