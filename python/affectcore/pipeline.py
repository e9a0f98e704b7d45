"""One source, from its frames to its rows."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _flow, _threads, media
from ._checks import Array, integer
from .errors import InputError, ModelError
from .estimation import BATCH, Estimator, Tracked, read_faces
from .model import Model
from .rows import Rows, labelled
from .sources import Source, SourceLike, expand
from .tracking import Tracker, fit_crop

#: Called with the number of frames that are done, and the number expected if it is known
Progress = Callable[[int, int | None], object]


@dataclass(frozen=True)
class Settings:
    """The options of `analyze`, with the model loaded and the baseline as features."""

    model: Model
    cropped: bool = False
    smooth: bool = False
    baseline: Array | None = None
    fps: float | None = None
    max_faces: int | None = None
    start: float = 0.0
    end: float | None = None

    def __post_init__(self) -> None:
        self.sampler()
        if self.max_faces is not None:
            integer(self.max_faces, "max_faces")

    def sampler(self) -> media.Sampler:
        """A fresh choice of frames."""
        return media.Sampler(self.fps, self.start, self.end)

    def with_baseline(self, baseline: SourceLike | None) -> Settings:
        """These settings for the person whose neutral face `baseline` shows."""
        if baseline is None:
            return self
        if self.model.neutral is None:
            raise ModelError("this model takes no baseline, since it has seen no neutral face")
        features = []
        for source in expand(baseline):
            finder = Finder(self, f"the baseline {source.name}", alone=True)
            for frame in source.open(media.Sampler(10))[0]:
                if faces := list(finder.find(frame).faces.values()):
                    features.append(read_faces(self.model, faces).features[0])
        if not features:
            raise InputError(f"no face was found in the baseline {source.name}")
        return dataclasses.replace(self, baseline=np.mean(features, 0))


class Finder:
    """The faces in each frame of one source. With `alone`, a second face is an error."""

    def __init__(self, settings: Settings, name: object, alone: bool, mapper: Any = map) -> None:
        self._tracker = None if settings.cropped else Tracker(settings.max_faces, mapper)
        self._name, self._alone = name, alone

    def find(self, frame: media.Frame) -> Tracked:
        """Take the next frame."""
        number, time, pixels = frame
        faces = self._tracker.update(pixels, time) if self._tracker else {0: fit_crop(pixels)}
        if self._alone and len(faces) > 1:
            raise InputError(
                f"{self._name} shows {len(faces)} faces in frame {number}, but a baseline belongs "
                "to one person: keep the largest face with max_faces=1, or use no baseline"
            )
        return Tracked(number, time, faces)


@contextlib.contextmanager
def own_threads() -> Iterator[None]:
    """The stages run side by side, so the libraries under them must start no threads."""
    with _threads.blas_limit(1), media.opencv_limit(1):
        yield


def track(
    source: Source, settings: Settings, threads: int, progress: Progress
) -> Generator[Tracked, None, None]:
    """Decode and track. With several threads, each stage runs ahead of the next."""
    frames, length = source.open(settings.sampler(), min(threads, 4))
    with contextlib.ExitStack() as stack:
        mapper = stack.enter_context(ThreadPoolExecutor(threads)).map if threads > 1 else map
        finder = Finder(settings, source.name, settings.baseline is not None, mapper)

        def overlapped(items: Iterable[Any], depth: int) -> Iterable[Any]:
            if threads == 1 or length == 1:
                return items
            return stack.enter_context(contextlib.closing(_flow.ahead(items, depth)))

        for frame in overlapped(map(finder.find, overlapped(frames, 3)), 2 * BATCH):
            progress(frame.number + 1, length)
            yield frame


def analyse(
    source: Source, settings: Settings, threads: int, progress: Progress
) -> Generator[Rows, None, None]:
    """Blocks of rows. If the source is damaged, `InputError` follows those before the damage."""
    estimator = Estimator(settings.model, settings.baseline, settings.smooth, 1 + threads // 4)
    failures: list[InputError] = []

    def causal() -> Iterator[Rows]:
        try:
            with contextlib.closing(track(source, settings, threads, progress)) as frames:
                batches = _flow.batched(frames, BATCH, lambda frame: len(frame.faces) or 1)
                yield from map(estimator.rows, batches)
        except InputError as error:
            failures.append(error)

    for rows in estimator.smoothed(causal()) if settings.smooth else causal():
        yield labelled(rows, {"source": source.name})
    if failures:
        raise failures[0]


def no_rows(settings: Settings) -> Rows:
    """An empty table with the right columns."""
    return labelled(Estimator(settings.model, None, False, 1).rows([]), {"source": ""})
