"""One source, from its frames to its rows."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from . import _flow, _threads, baselines, media
from .errors import InputError
from .estimation import BATCH, Estimator
from .finding import Finder, Tracked
from .rows import Rows
from .settings import Settings
from .sources import Source

#: Called with the number of frames that are done, and the number expected if it is known
Progress = Callable[[int, int | None], object]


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
        finder = Finder(settings, source.name, bool(settings.baselines or source.baseline), mapper)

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
    labels = {"source": source.name, **dict(source.labels)}
    estimator = Estimator(settings, labels, baselines.of_source(settings, source), 1 + threads // 4)
    failures: list[InputError] = []

    def causal() -> Iterator[Rows]:
        try:
            with contextlib.closing(track(source, settings, threads, progress)) as frames:
                batches = _flow.batched(frames, BATCH, lambda frame: len(frame.faces) or 1)
                yield from map(estimator.rows, batches)
        except InputError as error:
            failures.append(error)

    yield from estimator.smoothed(causal()) if settings.smooth else causal()
    if failures:
        raise failures[0]


def no_rows(settings: Settings, sources: list[Source]) -> Rows:
    """An empty table with the right columns."""
    labels = dict(sources[0].labels if sources else ())
    return Estimator(settings, {"source": "", **labels}, {}, 1).rows([])
