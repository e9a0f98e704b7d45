"""What the long commands share: a progress bar, and a cluster."""

from __future__ import annotations

import contextlib
import sys
import warnings
from collections.abc import Iterator
from typing import Any

from ..errors import SkippedWarning
from . import say


class Bar:
    """Shows progress on standard error, if that is a terminal."""

    def __init__(self, unit: str, quiet: bool) -> None:
        self._bar: Any = None
        if not quiet and sys.stderr.isatty():
            from tqdm import tqdm

            self._bar = tqdm(unit=f" {unit}", delay=0.1, leave=False)

    def __call__(self, done: int, total: int | None) -> None:
        if self._bar is not None:
            self._bar.total = total and max(total, done)
            self._bar.update(done - self._bar.n)

    def say(self, message: str) -> None:
        """Print a line that the bar does not draw over."""
        if self._bar is not None:
            self._bar.clear()
        say(message)

    def __enter__(self) -> Bar:
        return self

    def __exit__(self, *failure: object) -> None:
        if self._bar is not None:
            self._bar.close()


@contextlib.contextmanager
def cluster(scheduler: str | None) -> Iterator[Any]:
    """An executor on the workers of a Dask scheduler, or None without one."""
    if scheduler is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise ImportError("--scheduler needs Dask: pip install 'affectcore[dask]'") from None
    with Client(scheduler, timeout=10) as client:
        yield client


@contextlib.contextmanager
def labelled_job(quiet: bool, scheduler: str | None) -> Iterator[dict[str, Any]]:
    """The `executor` and `progress` for training or scoring. Skipped files are named in full."""
    with cluster(scheduler) as executor, Bar("files", quiet) as bar, warnings.catch_warnings():
        warnings.simplefilter("always", SkippedWarning)

        def show(message: Any, *place: Any, **more: Any) -> None:
            bar.say(message.in_full() if isinstance(message, SkippedWarning) else str(message))

        warnings.showwarning = show
        yield {"executor": executor, "progress": bar}
