"""The Kalman filter as the product runs it on one face."""

from __future__ import annotations

import numpy as np

from .. import dekf
from .._base.checks import Array
from . import Affect


class FaceFilter:
    """One face's filter. If it will smooth, it also keeps all that it is given."""

    def __init__(self, affect: Affect, keep: bool) -> None:
        self._affect, self._running = affect, dekf.Running(affect.kalman)
        self._kept: list[tuple[Array, Array, Array, Array]] | None = [] if keep else None
        self._time: float | None = None

    def push(self, seen: Array, times: Array, doubt: Array) -> Array:
        """Each frame's m estimates and then their m standard deviations, as (T, 2m)."""
        fps = self._affect.kalman.fps
        steps = (
            np.diff(times, prepend=times[0] - 1 / fps if self._time is None else self._time) * fps
        )
        self._time = times[-1]
        # Frames that lie closer together repeat more of their error. Counting each for less makes
        # the trace the same at any frame rate.
        noise = doubt / steps.clip(0.1, 10)
        if self._kept is not None:
            self._kept.append((seen, times, noise, doubt))
        track = self._running.push(seen, timestamps=times, noise=noise, threads=1)
        return self._estimates(track, doubt)

    def smoothed(self) -> Array:
        """The same for all frames so far, each from later ones too."""
        seen, times, noise, doubt = map(np.concatenate, zip(*self._kept or [], strict=True))
        track = self._affect.kalman.smooth(seen, timestamps=times, noise=noise, threads=1)
        return self._estimates(track, doubt)

    def _estimates(self, track: dekf.Track, doubt: Array) -> Array:
        count = len(self._affect.dimensions)
        sd = np.sqrt(track.cov.diagonal(axis1=1, axis2=2)[:, :count]) * doubt[:, None]
        return np.hstack([track.mean[:, :count].clip(*self._affect.limits.T), sd])
