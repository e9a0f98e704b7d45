"""Iterators that overlap their stages, in bounded memory."""

from __future__ import annotations

import queue
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from typing import Any, TypeVar

Item = TypeVar("Item")


def ahead(items: Iterable[Item], depth: int) -> Generator[Item, None, None]:
    """Yield `items`, which another thread makes up to `depth` ahead."""
    made: queue.SimpleQueue[tuple[bool, Any]] = queue.SimpleQueue()
    room: queue.SimpleQueue[bool] = queue.SimpleQueue()
    stop = threading.Event()

    def make() -> None:
        try:
            for item in items:
                made.put((True, item))
                room.get()
                if stop.is_set():
                    break
            made.put((False, None))
        except BaseException as error:
            made.put((False, error))
        finally:
            getattr(items, "close", lambda: None)()

    for _ in range(depth - 1):
        room.put(True)
    maker = threading.Thread(target=make, daemon=True)
    maker.start()
    try:
        while (message := made.get())[0]:
            room.put(True)
            yield message[1]
        if message[1]:
            raise message[1]
    finally:
        stop.set()
        room.put(True)
        maker.join()


def batched(
    items: Iterable[Item], size: int, weight: Callable[[Item], int]
) -> Generator[list[Item], None, None]:
    """Lists that weigh about `size`. If `items` fails, what it gave still comes out first."""
    batch: list[Item] = []
    total = 0
    try:
        for item in items:
            batch.append(item)
            if (total := total + weight(item)) >= size:
                yield batch
                batch, total = [], 0
    except Exception:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def in_order(executor: Any, task: Callable[[Item], Any], items: Iterable[Item], window: int) -> Any:
    """Yield task(item) for each item, with at most `window` of them submitted at a time."""
    pending: deque[Any] = deque()
    try:
        for item in items:
            pending.append(executor.submit(task, item))
            if len(pending) >= window:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
