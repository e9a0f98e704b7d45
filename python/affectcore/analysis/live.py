"""Frames that come one at a time."""

from __future__ import annotations

import math
import numbers
from typing import Any

from .. import media
from .._base.checks import Array
from .._base.threads import thread_count
from ..inputs.following import serial_libraries
from ..model import ModelLike
from ..tables.rows import Rows, as_dicts
from .baselines import BaselineLike, Baselines
from .seats import Places, Seating
from .settings import Settings
from .tabulation import Tabulator


class Live:
    """The steps of `pipeline.analyse`, for one frame at a time."""

    def __init__(
        self, name: str, settings: Settings, baselines: Baselines, threads: int | None
    ) -> None:
        if settings.smooth:
            raise ValueError(f"the {name} cannot be smoothed, since later frames do not exist yet")
        cores, at_rest = thread_count(threads), baselines.of(None)
        self.sampler = settings.sampler()
        self._finder = settings.finder(cores)
        self._seating = Seating(settings.seats, f"the {name}", has_baseline=bool(at_rest))
        self._tabulator = Tabulator(settings, {"source": name}, at_rest, cores)

    def rows(self, frame: media.Frame) -> Rows:
        """The frame's rows, or none if it is not among those chosen."""
        if not self.sampler.takes(frame.time):
            return self._tabulator.rows([])
        return self._tabulator.rows(self._seating.slots(self._finder.find(frame)))


class Stream:
    """Analyses frames as they come. Options are those of `analyze`, but it cannot `smooth`."""

    def __init__(
        self,
        *,
        model: ModelLike = None,
        cropped: bool = False,
        smooth: bool = False,
        baseline: BaselineLike = None,
        actions: bool = False,
        eyes: bool = False,
        landmarks: int | None = None,
        fps: float | None = None,
        max_faces: int | None = None,
        people: Places | None = None,
        start: float = 0.0,
        end: float | None = None,
        threads: int | None = None,
        **options: Any,
    ) -> None:
        settings = Settings(
            model=model,
            cropped=cropped,
            smooth=smooth,
            actions=actions,
            eyes=eyes,
            landmarks=landmarks,
            fps=fps,
            max_faces=max_faces,
            people=people,
            start=start,
            end=end,
            **options,
        )
        self._live = Live("stream", settings, Baselines(settings, baseline, []), threads)
        self._columns = settings.columns()
        self._count, self._first, self._last = 0, 0.0, -math.inf

    def push(self, rgb: Array, seconds: float) -> list[dict[str, Any]]:
        """The rows of one uint8 RGB, RGBA or grey frame, or none if `fps` skips it.

        `seconds` is on any clock that does not go backwards. Timestamps count from the first frame.
        """
        if not isinstance(seconds, numbers.Real) or not math.isfinite(seconds):
            raise ValueError(f"seconds must be a finite number, not {seconds!r}")
        if seconds < self._last:
            raise ValueError(f"time must not go backwards, but {seconds} follows {self._last}")
        with serial_libraries():
            pixels = media.from_array(rgb)
            if self._count == 0:
                self._first = float(seconds)
            frame = media.Frame(self._count, float(seconds) - self._first, pixels)
            self._count, self._last = self._count + 1, float(seconds)
            return as_dicts(self._live.rows(frame), self._columns)
