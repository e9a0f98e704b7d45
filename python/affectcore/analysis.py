"""The main job: pictures and recordings in, a table out."""

from __future__ import annotations

import math
import numbers
from typing import TYPE_CHECKING, Any

from . import _threads, batch, media
from ._checks import Array
from .errors import AnalysisError
from .estimation import Estimator
from .model import ModelLike, load_model
from .pipeline import Finder, Settings, no_rows, own_threads
from .rows import Rows, as_dicts, as_frame, join, labelled
from .sources import SourceLike, expand

if TYPE_CHECKING:
    import pandas as pd


def analyze(
    source: SourceLike,
    *,
    model: ModelLike = None,
    cropped: bool = False,
    smooth: bool = False,
    baseline: SourceLike | None = None,
    fps: float | None = None,
    max_faces: int | None = None,
    start: float = 0.0,
    end: float | None = None,
    threads: int | None = None,
    executor: Any = None,
) -> pd.DataFrame:
    """Estimate affect and expression: a row for each face in each frame.

    Args:
        source: A video, picture, folder or uint8 array (one RGB, RGBA or grey picture), or a list
            of these. Each is analysed on its own.
        model: A `Model`, a model file, "default" or "curl".
        cropped: Each picture is one tight face crop. Skips detection, and always estimates.
        smooth: Use later frames too. Otherwise rows are those that a `Stream` gives.
        baseline: A photo or clip of this person's neutral face.
        fps: Analyse at most so many frames a second.
        max_faces: Keep the largest faces, and stay with them.
        start, end: Analyse a recording from and up to these seconds.
        threads: By default, all the cores that the process may use.
        executor: A Dask client or a `concurrent.futures` executor, to run the sources on.

    Raises:
        AnalysisError: Some sources failed. It names them, and carries all other `.rows`.
    """
    sources = expand(source)
    settings = Settings(load_model(model), cropped, smooth, None, fps, max_faces, start, end)
    settings = settings.with_baseline(baseline)
    blocks: list[Rows] = [no_rows(settings)]
    outcomes = batch.run(
        sources, settings, lambda _, rows: blocks.append(rows), threads=threads, executor=executor
    )
    failures = [outcome.failure for outcome in outcomes if outcome.failure]
    table = as_frame(join(blocks))
    if failures:
        raise AnalysisError(failures, table)
    return table


class Stream:
    """Analyses frames as they come. Options are those of `analyze`, but it cannot `smooth`."""

    def __init__(
        self,
        *,
        model: ModelLike = None,
        cropped: bool = False,
        smooth: bool = False,
        baseline: SourceLike | None = None,
        fps: float | None = None,
        max_faces: int | None = None,
        start: float = 0.0,
        end: float | None = None,
        threads: int | None = None,
    ) -> None:
        if smooth:
            raise ValueError("a stream cannot smooth, since later frames do not exist yet")
        settings = Settings(load_model(model), cropped, False, None, fps, max_faces, start, end)
        settings = settings.with_baseline(baseline)
        self._sampler = settings.sampler()
        self._finder = Finder(settings, "the stream", baseline is not None)
        self._estimator = Estimator(settings.model, settings.baseline, False, 1)
        _threads.resolve(threads)
        self._count, self._first, self._last = 0, 0.0, -math.inf

    def push(self, rgb: Array, seconds: float) -> list[dict[str, Any]]:
        """The rows of one uint8 RGB, RGBA or grey frame, or none if `fps` skips it.

        `seconds` is on any clock that does not go backwards. Timestamps count from the first frame.
        """
        if not isinstance(seconds, numbers.Real) or not math.isfinite(seconds):
            raise ValueError(f"seconds must be a finite number, not {seconds!r}")
        if seconds < self._last:
            raise ValueError(f"time must not go backwards, but {seconds} follows {self._last}")
        with own_threads():
            pixels = media.from_array(rgb)
            if self._count == 0:
                self._first = float(seconds)
            frame = media.Frame(self._count, float(seconds) - self._first, pixels)
            self._count, self._last = self._count + 1, float(seconds)
            if not self._sampler.takes(frame.time):
                return []
            rows = self._estimator.rows([self._finder.find(frame)])
        return as_dicts(labelled(rows, {"source": "stream"}))
