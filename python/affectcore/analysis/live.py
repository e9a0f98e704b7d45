"""Frames that come one at a time."""

from __future__ import annotations

import math
import numbers
from typing import Any

from .. import media
from .._base import flow
from .._base.checks import Array
from .._base.threads import thread_count
from ..model import ModelLike, load_model
from ..tables.rows import Rows, as_dicts
from . import baselines
from .estimation import Estimator
from .finding import Finder
from .pipeline import own_threads
from .seats import Places, seats_of
from .settings import Settings


class Live:
    """The rows of each frame in turn. Its faces are shared among `threads`."""

    def __init__(self, settings: Settings, name: str, threads: int | None) -> None:
        if settings.smooth:
            raise ValueError(f"the {name} cannot be smoothed, since later frames do not exist yet")
        self.sampler = settings.sampler()
        cores = thread_count(threads)
        self._finder = Finder(settings, f"the {name}", bool(settings.baselines), flow.spread(cores))
        neutral = baselines.of_source(settings, None)
        self._estimator = Estimator(settings, {"source": name}, neutral, cores)

    def rows(self, frame: media.Frame) -> Rows:
        """The frame's rows, or none if it is not among those chosen."""
        chosen = self.sampler.takes(frame.time)
        return self._estimator.rows([self._finder.find(frame)] if chosen else [])


class Stream:
    """Analyses frames as they come. Options are those of `analyze`, but it cannot `smooth`."""

    def __init__(
        self,
        *,
        model: ModelLike = None,
        cropped: bool = False,
        smooth: bool = False,
        baseline: baselines.BaselineLike = None,
        actions: bool = False,
        fps: float | None = None,
        max_faces: int | None = None,
        people: Places | None = None,
        start: float = 0.0,
        end: float | None = None,
        threads: int | None = None,
    ) -> None:
        settings = Settings(
            load_model(model),
            cropped,
            smooth,
            fps,
            max_faces,
            start,
            end,
            seats_of(people),
            actions,
        )
        self._live = Live(baselines.with_baseline(settings, baseline, []), "stream", threads)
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
            return as_dicts(self._live.rows(frame))
