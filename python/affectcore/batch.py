"""Many sources as one job, in which a bad one never stops the rest."""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from . import _flow, _threads
from .errors import InputError
from .pipeline import Progress, analyse, own_threads
from .rows import Rows, join
from .settings import Settings
from .sources import Source


@dataclass
class Outcome:
    """How one source went. `blocks` holds the rows that have not been handed on yet."""

    source: Source
    blocks: list[Rows] = field(default_factory=list)
    rows: int = 0
    faces: int = 0
    failure: str | None = None


def run(
    sources: list[Source],
    settings: Settings,
    sink: Callable[[Source, Rows], object],
    *,
    threads: int | None = None,
    executor: Any = None,
    progress: Progress = lambda done, total: None,
) -> Iterator[Outcome]:
    """Hand each source's rows to `sink`, in order, and yield its outcome after them.

    A lone source streams its rows, and `progress` counts its frames. Several are shared among the
    threads, or the workers of `executor`, and `progress` counts sources.
    """
    cores = _threads.resolve(threads)
    if len(sources) == 1 and executor is None:
        yield _analyse(sources[0], settings, cores, progress, functools.partial(sink, sources[0]))
        return
    stop = threading.Event()

    def check(done: int, total: int | None) -> None:
        if stop.is_set():
            raise CancelledError

    with own_threads(), ThreadPoolExecutor(cores) as pool:
        if executor is None:
            # Spare threads, when sources are few, also keep the cores busy when one is longest.
            share = (
                1 if len(sources) > 4 * cores else max(cores // (len(sources) or 1), min(cores, 2))
            )
            task = functools.partial(_analyse, settings=settings, threads=share, progress=check)
            outcomes = _flow.in_order(pool, task, sources, 4 * cores)
        else:
            task = functools.partial(_analyse_remotely, settings=settings, threads=threads or 1)
            anchored = [source.anchored() for source in sources]
            outcomes = _flow.in_order(executor, task, anchored, 1024)
        try:
            for done, (source, outcome) in enumerate(zip(sources, outcomes, strict=True), 1):
                if outcome.blocks:
                    sink(source, outcome.blocks.pop())
                progress(done, len(sources))
                outcome.source = source
                yield outcome
        finally:
            stop.set()
            outcomes.close()


def _analyse(
    source: Source,
    settings: Settings,
    threads: int,
    progress: Progress,
    sink: Callable[[Rows], object] | None = None,
) -> Outcome:
    outcome = Outcome(source)
    try:
        with own_threads():
            for rows in analyse(source, settings, threads, progress):
                outcome.rows += len(rows["success"])
                outcome.faces += int(rows["success"].sum())
                (sink or outcome.blocks.append)(rows)
    except InputError as error:
        named = isinstance(source.name, str)
        outcome.failure = str(error) if named else f"item {source.name}: {error}"
    if len(outcome.blocks) > 1:
        outcome.blocks = [join(outcome.blocks)]
    return outcome


def _analyse_remotely(source: Source, settings: Settings, threads: int) -> Outcome:
    return _analyse(source, settings, threads, lambda done, total: None)
