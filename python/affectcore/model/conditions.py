"""What makes a face hard to read: its pose, the picture's quality, and speech."""

from __future__ import annotations

import math

import numpy as np

from .._base.checks import Array
from ..network import Dense
from .features import Reading


def head_pose(rotation: Array, tilt: Array) -> tuple[Array, Array, Array]:
    """Yaw (to the picture's right), pitch (up) and roll (clockwise), in degrees.

    `rotation` (N, 3, 3) is within patches that were cut at `tilt` (N,) radians.
    """
    yaw = np.arcsin(rotation[:, 2, 0].clip(-1, 1))
    pitch = -np.arctan2(rotation[:, 2, 1], rotation[:, 2, 2])
    roll = (np.arctan2(rotation[:, 1, 0], rotation[:, 0, 0]) + tilt + np.pi) % (2 * np.pi) - np.pi
    return np.degrees(yaw), np.degrees(pitch), np.degrees(roll)


def sharpness(faces: Array) -> Array:
    """The curvature of grey levels over their slope, around the eyes and mouth of (N, H, W)."""
    size = faces.shape[1]
    slope = np.diff(faces[:, size // 6 : -size // 6, size // 5 : -size // 5], axis=1)
    curvature = np.square(np.diff(slope, axis=1)).sum((1, 2))
    return curvature / (np.square(slope).sum((1, 2)) + 1e-6)


def quality(reading: Reading, cover: Dense | None, side: Array, confidence: Array) -> Array:
    """From 1 towards 0 as a face is turned, small, blurred, covered or doubtful.

    `side` is its size in pixels, and `cover` gives the share of it that is hidden.
    """
    features, faces, rotation = reading
    covered = cover(features, threads=1)[:, 0] if cover else np.zeros(len(faces))
    turn = np.degrees(np.arccos(rotation[:, 2, 2].clip(-1, 1)))
    blur = (1 - sharpness(faces) / 0.9).clip(0)
    faults = (turn / 55) ** 2 + (22 / side) ** 2 + 2 * blur**2 + 3 * (covered - 0.03).clip(0)
    return np.exp(-faults) * (0.5 + 0.5 * confidence)


def doubt(quality: Array) -> Array:
    """The factor by which errors grow at this quality, against a typical rated face."""
    return 0.85 + 0.8 * (1 - quality)


class Speech:
    """Says whether one person's lips have been both opening and closing.

    A smile or a gasp moves them one way and holds. Chewing and laughing count as speech.
    """

    #: Seconds of memory; the tracker's noise, and the least travel each way, in eye distances
    _MEMORY, _SLACK, _TRAVEL = 0.6, 0.006, 0.012

    def __init__(self) -> None:
        self._time = -math.inf
        self._opening = self._opened = self._closed = 0.0

    def update(self, opening: float, time: float) -> bool:
        """Take the mouth's next opening."""
        elapsed, self._time = time - self._time, time
        if elapsed > self._MEMORY:
            self._opening = opening
        fade = math.exp(-elapsed / self._MEMORY)
        moved = (
            min(max(self._opening, opening - self._SLACK), opening + self._SLACK) - self._opening
        )
        self._opening += moved
        self._opened = fade * self._opened + max(moved, 0)
        self._closed = fade * self._closed - min(moved, 0)
        return min(self._opened, self._closed) > self._TRAVEL
