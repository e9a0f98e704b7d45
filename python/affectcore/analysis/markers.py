"""What an experiment marks as it runs, and the events that this makes."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    import pandas as pd


class Marker(NamedTuple):
    """On the caller's clock. `duration` is NaN for one that lasts until the next."""

    label: str
    seconds: float
    duration: float


def events_of(markers: list[Marker], source: str, end: float, zero: float) -> pd.DataFrame:
    """The last marker lasts until `end`. The events' times count from `zero`."""
    import pandas as pd

    table = pd.DataFrame(markers, columns=Marker._fields).sort_values("seconds", kind="stable")
    onsets, durations = table["seconds"].to_numpy(float), table["duration"].to_numpy(float)
    following = np.append(onsets, end)[np.searchsorted(onsets, onsets, "right")]
    offsets = np.where(np.isnan(durations), np.maximum(following, onsets), onsets + durations)
    columns = {"onset": onsets - zero, "offset": offsets - zero, "label": table["label"].to_numpy()}
    return pd.DataFrame({"source": source, **columns})
