"""What a Dask client needs beyond a plain executor."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any


def is_client(executor: Any) -> bool:
    """Whether this is a Dask client. Nobody has one without having imported Dask."""
    return isinstance(executor, getattr(sys.modules.get("distributed"), "Client", ()))


def on_every_worker(executor: Any, task: Callable[..., object], *arguments: Any) -> None:
    """Run `task` on each worker that a client can still reach."""
    if is_client(executor) and executor.status == "running":
        executor.run(task, *arguments, on_error="ignore")
