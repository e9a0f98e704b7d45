"""The product's own layouts: a table of labels, or a folder for each class."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...errors import InputError
from ...tables.sheets import key, read_sheet
from ..sources import media_below
from .labels import Dataset, dataset_of


def read_table(source: str | os.PathLike[str] | pd.DataFrame, targets: Sequence[str]) -> Dataset:
    """Read `labels.csv`."""
    sheet = read_sheet(source, ["file"])
    sheet.refuse(sheet.text("file") == "", "file is empty")
    subjects = np.array([key(subject) for subject in sheet.text("subject")], object)
    if any(subjects):
        sheet.refuse(subjects == "", "subject is empty, but other rows have one")

    frame, instant = sheet.numbers("frame", whole=True), sheet.numbers("timestamp")
    onset, offset = sheet.numbers("onset"), sheet.numbers("offset")
    sheet.refuse(np.isnan(onset) != np.isnan(offset), "give both onset and offset, or neither")
    sheet.refuse(offset <= onset, "offset must be after onset")
    sheet.refuse((frame < 0) | (instant < 0) | (onset < 0), "frames and times count from 0")
    sheet.refuse((frame >= 0) & (onset >= 0), "give a frame or an onset, not both")
    sheet.refuse((instant >= 0) & (onset >= 0), "give a timestamp or an onset, not both")
    faces = sheet.numbers("face_id", whole=True)
    columns: dict[str, Any] = {
        "file": sheet.paths("file"),
        "subject": subjects,
        "part": [key(part) for part in sheet.text("part")],
        "face": [f"{face:.0f}" if face >= 0 else "" for face in faces],
        "frame": frame,
        "onset": np.where(np.isnan(frame), np.fmin(instant, onset), np.nan),
        "offset": offset,
        "expression": sheet.text("expression"),
    }
    units = [name for name in sheet.cells.columns if re.fullmatch(r"au\d+", name)]
    columns |= {f"AU{int(name[2:])}": sheet.numbers(name) for name in units}
    for name in sorted({"valence", "arousal", *targets} - set(columns)):
        if key(name) in sheet:
            columns[name] = sheet.numbers(key(name))
    beside = [] if isinstance(source, pd.DataFrame) else media_below(sheet.folder)
    return dataset_of(sheet.name, [columns], beside)


def read_folders(folder: Path) -> Dataset:
    """Each subfolder's name is the class of all that it holds."""
    media = media_below(folder)
    inside = [path for path in media if path.parent != folder]
    classes = [path.relative_to(folder).parts[0] for path in inside]
    if {"train", "test"} <= set(map(key, classes)):
        raise InputError(
            f"{folder} holds splits, not classes: name one, such as {folder / 'train'}"
        )
    return dataset_of(folder, [{"file": inside, "expression": classes}], media)
