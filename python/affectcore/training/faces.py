"""The tracked faces of one labelled file."""

from __future__ import annotations

import bisect
import contextlib
import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .. import media
from .._base import flow
from .._base.checks import Array
from .._base.fitted import fingerprint
from ..inputs.sources import Source
from ..tracking import Tracker, fit_crop
from ..tracking.mesh import PATCH_SIZE
from . import cache

#: A frame without a face has a record too, with a `face` of -1.
FACTS = [("frame", "i8"), ("time", "f8"), ("face", "i4"), ("x", "f4"), ("side", "f4")]
RECORD = np.dtype(
    [*FACTS, ("confidence", "f4"), ("points", "f4", (468, 3)), ("patch", "u1", (PATCH_SIZE,) * 2)]
)
#: A labelled instant is served by the nearest frame, if there is one within so many seconds.
REACH = 0.12


@dataclass(frozen=True)
class Choice:
    """Frames at `fps` within `spans` of seconds, numbered `frames`, and those near `instants`."""

    fps: float | None
    spans: tuple[tuple[float, float], ...] = ((0, np.inf),)
    frames: tuple[int, ...] = ()
    instants: tuple[float, ...] = ()


class _Chooser(media.Sampler):
    def __init__(self, choice: Choice) -> None:
        super().__init__(choice.fps)
        self._choice, self._numbered = choice, media.Numbered(set(choice.frames))
        self._starts, self._ends = np.reshape(choice.spans, (-1, 2)).T
        self._inside = np.zeros(len(self._starts), bool)

    def takes(self, time: float) -> bool:
        was, self._inside = self._inside, (self._starts <= time) & (time < self._ends)
        spanned = (super().takes(time) and self._inside.any()) or (self._inside > was).any()
        instants = self._choice.instants
        near = bisect.bisect(instants, time + REACH) > bisect.bisect(instants, time - REACH)
        return self._numbered.takes(time) or bool(spanned) or near


@dataclass(frozen=True)
class File:
    """A file, which of its frames are wanted, and where their faces are cached."""

    path: Path
    choice: Choice
    cropped: bool
    folder: Path
    key: str = ""
    #: Its records, once it is tracked
    count: int = 0

    def keyed(self) -> File:
        """With the key that changes whenever its faces would."""
        paths = (self.path.is_dir() and media.frame_files(self.path)) or [self.path]
        for path in paths:
            media.check_file(path)
        parts = cache.digest(paths), cache.tracker_digest(), self.choice, self.cropped
        return dataclasses.replace(self, key=fingerprint(parts))

    def records(self) -> Iterator[Array]:
        """Chunks of `RECORD`s."""
        return cache.cached(self.folder / self.key, RECORD, self._track)

    def _track(self) -> Iterator[Array]:
        frames, _ = Source("", self.path).open(_Chooser(self.choice))
        tracker = Tracker()

        def records() -> Iterator[tuple[object, ...]]:
            for number, time, pixels in frames:
                faces = {0: fit_crop(pixels)} if self.cropped else tracker.update(pixels, time)
                for own, face in faces.items():
                    facts = number, time, own, face.framing.x, max(face.box[2:]), face.confidence
                    yield *facts, face.points, face.patch
                if not faces:
                    yield number, time, -1, 0, 0, 0, 0, 0

        with contextlib.closing(flow.batched(records(), 128, lambda record: 1)) as chunks:
            yield from (np.array(chunk, RECORD) for chunk in chunks)
