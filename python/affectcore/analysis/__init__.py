"""The main job: pictures and recordings in, a table out."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import AnalysisError
from ..inputs.sources import Source, SourceLike, expand
from ..model import ModelLike, load_model
from ..tables.rows import Rows, as_frame, join
from . import batch
from .baselines import BaselineLike, with_baseline
from .pipeline import no_rows
from .seats import Places, seats_of
from .settings import Settings

if TYPE_CHECKING:
    import pandas as pd


def analyze(
    source: SourceLike | pd.DataFrame,
    *,
    model: ModelLike = None,
    cropped: bool = False,
    smooth: bool = False,
    baseline: BaselineLike = None,
    actions: bool = False,
    fps: float | None = None,
    max_faces: int | None = None,
    people: Places | None = None,
    start: float = 0.0,
    end: float | None = None,
    threads: int | None = None,
    executor: Any = None,
) -> pd.DataFrame:
    """Estimate affect and expression: a row for each face in each frame.

    Args:
        source: A video, picture, folder or uint8 array (one RGB, RGBA or grey picture), or a list
            of these. Each is analysed on its own. Or a manifest: a CSV file or table with `file`,
            `subject`, `baseline` and any other columns, which the rows carry.
        model: A `Model`, a model file, "default" or "curl".
        cropped: Each picture is one tight face crop. Skips detection, and always estimates.
        smooth: Use later frames too. Otherwise rows are those that a `Stream` gives.
        baseline: A photo or clip of this person's neutral face, the (start, end) seconds of each
            recording that show it, or a dict of these for the named `people`.
        actions: Add action units. The shipped ones learned from model-labelled data.
        fps: Analyse at most so many frames a second.
        max_faces: Keep the largest faces, and stay with them.
        people: Each person's place, by name: "left", "right", "top", "bottom", or a box of
            (x, y, width, height). Each has a row in every frame, and other faces have none.
        start, end: Analyse a recording from and up to these seconds.
        threads: By default, all the cores that the process may use.
        executor: A Dask client or a `concurrent.futures` executor, to run the sources on.

    Raises:
        AnalysisError: Some sources failed. It names them, and carries all other `.rows`.
    """
    sources = sources_of(source)
    settings = Settings(
        load_model(model), cropped, smooth, fps, max_faces, start, end, seats_of(people), actions
    )
    settings = with_baseline(settings, baseline, sources)
    blocks: list[Rows] = [no_rows(settings, sources)]
    outcomes = batch.run(
        sources, settings, lambda _, rows: blocks.append(rows), threads=threads, executor=executor
    )
    failures = [outcome.failure for outcome in outcomes if outcome.failure]
    table = as_frame(join(blocks))
    if failures:
        raise AnalysisError(failures, table)
    return table


def sources_of(given: Any) -> list[Source]:
    """The sources in a manifest, or in anything else that `analyze` takes."""
    if isinstance(given, list | tuple) and len(given) == 1:
        given = given[0]
    named = isinstance(given, str | os.PathLike) and Path(given).suffix.lower() in (".csv", ".tsv")
    if named or hasattr(given, "columns"):
        from ..inputs.manifest import read_manifest

        return read_manifest(given)
    return expand(given)
