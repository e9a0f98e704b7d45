"""Many sources as one job, in which a bad one never stops the rest."""

from __future__ import annotations

import functools
import itertools
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from .._base import flow
from .._base.threads import thread_count
from ..errors import InputError
from ..inputs.sources import Source
from ..tables.rows import Rows, join
from .estimation import BATCH
from .pipeline import Progress, analyse, analyse_stills, is_still, own_threads, quietly
from .settings import Settings


@dataclass
class Outcome:
    """How one source went. `blocks` holds the rows that have not been handed on yet."""

    source: Source
    blocks: list[Rows] = field(default_factory=list)
    rows: int = 0
    faces: int = 0
    failure: str | None = None

    def count(self, rows: Rows) -> Rows:
        """Count these rows, and return them."""
        self.rows += len(rows["success"])
        self.faces += int(rows["success"].sum())
        return rows

    def fail(self, error: InputError) -> None:
        """An array's error does not name it, so this does."""
        name = self.source.name
        self.failure = str(error) if isinstance(name, str) else f"item {name}: {error}"


def run(
    sources: list[Source],
    settings: Settings,
    sink: Callable[[Source, Rows], object],
    *,
    threads: int | None = None,
    executor: Any = None,
    progress: Progress = quietly,
) -> Iterator[Outcome]:
    """Hand each source's rows to `sink`, in order, and yield its outcome after them.

    A lone source streams its rows, and `progress` counts its frames. Several are shared among the
    threads, or the workers of `executor`, and `progress` counts sources.
    """
    cores = thread_count(threads)
    if len(sources) == 1 and executor is None:
        yield _analyse(sources[0], settings, cores, progress, functools.partial(sink, sources[0]))
        return
    stop = threading.Event()

    def check(done: int, total: int | None) -> None:
        if stop.is_set():
            raise CancelledError

    groups = list(_groups(sources, settings, cores))
    with own_threads(), ThreadPoolExecutor(cores) as pool:
        if executor is None:
            # Spare threads, when sources are few, also keep the cores busy when one is longest.
            share = (
                1 if len(sources) > 4 * cores else max(cores // (len(sources) or 1), min(cores, 2))
            )
            task = functools.partial(_task, settings=settings, threads=share, progress=check)
            results = flow.in_order(pool, task, groups, 4 * cores)
        else:
            task = functools.partial(_task, settings=settings, threads=threads or 1)
            anchored = [[source.anchored() for source in group] for group in groups]
            results = flow.in_order(executor, task, anchored, 1024)
        try:
            outcomes = itertools.chain.from_iterable(results)
            for done, (source, outcome) in enumerate(zip(sources, outcomes, strict=True), 1):
                if outcome.blocks:
                    sink(source, outcome.blocks.pop())
                progress(done, len(sources))
                outcome.source = source
                yield outcome
        finally:
            stop.set()
            results.close()


def _groups(sources: list[Source], settings: Settings, cores: int) -> Iterator[list[Source]]:
    """Pictures go several to a task, unless that would leave cores idle."""
    most = min(BATCH, len(sources) // (4 * cores) + 1)
    for still, run in itertools.groupby(sources, lambda source: is_still(source, settings)):
        yield from flow.batched(run, most if still else 1, lambda source: 1)


def _task(
    group: list[Source], settings: Settings, threads: int, progress: Progress = quietly
) -> list[Outcome]:
    if len(group) == 1:
        return [_analyse(group[0], settings, threads, progress)]
    outcomes = [Outcome(source) for source in group]
    with own_threads():
        for outcome, result in zip(
            outcomes, analyse_stills(group, settings, progress), strict=True
        ):
            if isinstance(result, InputError):
                outcome.fail(result)
            else:
                outcome.blocks.append(outcome.count(result))
    return outcomes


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
                (sink or outcome.blocks.append)(outcome.count(rows))
    except InputError as error:
        outcome.fail(error)
    if len(outcome.blocks) > 1:
        outcome.blocks = [join(outcome.blocks)]
    return outcome
