"""The table of results: its columns, and its forms in memory."""

from __future__ import annotations

import itertools
from collections.abc import Container, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.checks import Array

if TYPE_CHECKING:
    import pandas as pd

    from ..model import Model

#: Columns by name. An empty cell is NaN, or None in a column of text.
Rows = dict[str, Array]

_FIRST = ("frame", "timestamp", "face_id", "success", "confidence")
BOX, POSE = ("box_x", "box_y", "box_width", "box_height"), ("yaw", "pitch", "roll")
_LAST = (*BOX, *POSE, "quality", "speaking")
#: The columns whose names do not depend on the model
FIXED_COLUMNS = ("source", "person", *_FIRST, "expression", *_LAST)


def is_reserved(column: str) -> bool:
    """Whether a user's column of this name would be taken for one of the results."""
    return column in FIXED_COLUMNS or column.startswith("p_") or column.endswith("_sd")


def who_of(columns: Container[str]) -> str:
    """The column that tells one person's rows from another's."""
    return "person" if "person" in columns else "face_id"


def is_presence(column: str) -> bool:
    """Whether a column says if an action unit is present, as `AU12_c` does."""
    return column.startswith("AU") and column.endswith("_c")


def is_optional_integer(column: str) -> bool:
    """Whether a column holds whole numbers, and is empty where there is no face."""
    return column in ("face_id", "speaking") or is_presence(column)


def columns_of(model: Model, units: Sequence[str]) -> list[str]:
    """The columns that a model gives, after `source`."""
    names = list(_FIRST)
    if model.affect:
        names += [*model.affect.dimensions, *(f"{name}_sd" for name in model.affect.dimensions)]
    if model.expressions:
        names += ["expression", *(f"p_{name}" for name in model.expressions.classes)]
    return [*names, *_LAST, *(f"{unit}_{kind}" for kind in "pc" for unit in units)]


def labelled(rows: Rows, labels: dict[str, Any]) -> Rows:
    """`rows`, after columns that each hold one value."""
    count = len(next(iter(rows.values())))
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


def as_frame(rows: Rows) -> pd.DataFrame:
    """A pandas table."""
    import pandas as pd

    return (
        pd.DataFrame(rows)
        .infer_objects()
        .astype(dict.fromkeys(filter(is_optional_integer, rows), "Int64"))
    )


def as_dicts(rows: Rows) -> list[dict[str, Any]]:
    """A dict of plain Python values for each row."""
    cells = {name: values.tolist() for name, values in rows.items()}
    for name in filter(is_optional_integer, rows):
        cells[name] = [int(value) if value == value else None for value in cells[name]]
    return [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]
