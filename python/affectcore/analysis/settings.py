"""The options of an analysis, checked once for all its sources."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from .. import media
from .._base.checks import Array, integer
from ..model import Model
from .seats import Seat

#: The features of a neutral face, or the seconds of each recording that show it
Baseline = Array | tuple[float, float]


@dataclass(frozen=True)
class Settings:
    """`baselines` are by person, and under "" when no people are named."""

    model: Model
    cropped: bool = False
    smooth: bool = False
    fps: float | None = None
    max_faces: int | None = None
    start: float = 0.0
    end: float | None = None
    seats: tuple[Seat, ...] = ()
    actions: bool = False
    baselines: tuple[tuple[str, Baseline], ...] = ()

    def __post_init__(self) -> None:
        self.sampler()
        if self.max_faces is not None:
            integer(self.max_faces, "max_faces")

    @property
    def people(self) -> list[str]:
        """The named people, or "" alone for everyone in sight."""
        return [seat.person for seat in self.seats] or [""]

    @cached_property
    def measured(self) -> dict[object, dict[str, Array]]:
        """A manifest's baselines that this job has measured, since many rows may share one."""
        return {}

    def sampler(self) -> media.Sampler:
        """A fresh choice of frames."""
        return media.Sampler(self.fps, self.start, self.end)
