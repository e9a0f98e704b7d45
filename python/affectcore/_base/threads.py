"""One thread budget for the kernels and for the libraries around them."""

from __future__ import annotations

import contextlib
import functools
import os
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

from .checks import integer


def thread_count(threads: int | None) -> int:
    """Return `threads`, or for None the number of cores that the process may use."""
    if threads is not None:
        return integer(threads, "threads", 1, 4096)
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class SharedLimit:
    """A process-wide setting that overlapping calls share.

    The first call to enter sets it, and the last to leave restores it. `apply(threads)` sets it
    and returns the function that restores it.
    """

    def __init__(self, apply: Callable[[int], Callable[[], object]]) -> None:
        self._apply = apply
        self._reset()
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        self._lock = threading.Lock()
        self._users = 0

    @contextlib.contextmanager
    def __call__(self, threads: int) -> Iterator[None]:
        with self._lock:
            if self._users == 0:
                self._restore = self._apply(threads)
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if self._users == 0:
                    self._restore()


@functools.cache
def _blas_libraries(scipy_loaded: bool) -> Any:
    """SciPy brings a BLAS of its own, so the search is repeated once it is loaded."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


blas_limit = SharedLimit(
    lambda threads: (
        _blas_libraries("scipy.linalg" in sys.modules).limit(limits=threads).restore_original_limits
    )
)
