"""One source, from its frames to its rows."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any

import numpy as np

from .. import media
from .._base import flow
from .._base.threads import blas_limit
from ..errors import InputError
from ..inputs.sources import Source
from ..tables.rows import Rows, labelled, split
from . import baselines
from .estimation import BATCH, Estimator
from .finding import Finder, Tracked
from .settings import Settings

#: Called with the number of frames that are done, and the number expected if it is known
Progress = Callable[[int, int | None], object]


def quietly(done: int, total: int | None) -> None:
    """Show no progress."""


@contextlib.contextmanager
def own_threads() -> Iterator[None]:
    """The stages run side by side, so the libraries under them must start no threads."""
    with blas_limit(1), media.opencv_limit(1):
        yield


def track(
    source: Source, settings: Settings, threads: int, progress: Progress
) -> Generator[Tracked, None, None]:
    """Decode and track. With several threads, each stage runs ahead of the next."""
    frames, length = source.open(settings.sampler(), min(threads, 4))
    alone = bool(settings.baselines or source.baseline)
    finder = Finder(settings, source.name, alone, flow.spread(threads))
    with contextlib.ExitStack() as stack:

        def overlapped(items: Iterable[Any], depth: Callable[[Any], int]) -> Iterable[Any]:
            if threads == 1 or length == 1:
                return items
            return stack.enter_context(contextlib.closing(flow.ahead(items, depth)))

        # Detectors run in bursts, which a longer queue evens out. It holds about 32 MB.
        decoded = overlapped(frames, lambda frame: min(max(2**25 // frame.pixels.nbytes, 3), 16))
        for frame in overlapped(map(finder.find, decoded), lambda frame: 2 * BATCH):
            progress(frame.number + 1, length)
            yield frame


def analyse(
    source: Source, settings: Settings, threads: int, progress: Progress
) -> Generator[Rows, None, None]:
    """Blocks of rows. If the source is damaged, `InputError` follows those before the damage."""
    estimator = Estimator(
        settings, source.columns, baselines.of_source(settings, source), 1 + threads // 4
    )
    failures: list[InputError] = []

    def causal() -> Iterator[Rows]:
        try:
            with contextlib.closing(track(source, settings, threads, progress)) as frames:
                batches = flow.batched(frames, BATCH, lambda frame: len(frame.faces) or 1)
                yield from map(estimator.rows, batches)
        except InputError as error:
            failures.append(error)

    yield from estimator.smoothed(causal()) if settings.smooth else causal()
    if failures:
        raise failures[0]


def is_still(source: Source, settings: Settings) -> bool:
    """Whether `analyse_stills` can take it."""
    return source.is_picture and not source.baseline and not settings.baselines


def analyse_stills(
    sources: list[Source], settings: Settings, progress: Progress
) -> list[Rows | InputError]:
    """The rows that `analyse` gives for each picture, or its error, at less cost for each."""
    frames: list[Tracked] = []
    first_ids, failures = [0], {}
    for number, source in enumerate(sources):
        try:
            (frame,) = track(source, settings, 1, progress)
        except InputError as error:
            frame, failures[number] = Tracked(0, 0, {}, {}), error
        frames.append(frame.renumbered(number, first_ids[-1]))
        first_ids.append(first_ids[-1] + len(frame.faces))
    rows = Estimator(settings, {}, {}, 1).rows(frames)
    numbers, rows["frame"] = rows["frame"], np.zeros_like(rows["frame"])
    rows["face_id"] -= np.take(first_ids, numbers)
    return [
        failures.get(number) or labelled(own, sources[number].columns)
        for number, own in enumerate(split(rows, numbers, len(sources)))
    ]


def no_rows(settings: Settings, sources: list[Source]) -> Rows:
    """An empty table with the right columns."""
    labels = dict(sources[0].labels if sources else ())
    return Estimator(settings, {"source": "", **labels}, {}, 1).rows([])
