"""Files that appear whole or not at all."""

from __future__ import annotations

import contextlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO


@contextlib.contextmanager
def replacing(path: str | os.PathLike[str], *, sync: bool = True) -> Iterator[BinaryIO]:
    """Write to a `.partial` file beside `path`, which takes its place if the block succeeds.

    With `sync`, that also holds through a power cut.
    """
    if Path(path).exists() and not Path(path).is_file():  # a device or a pipe
        with Path(path).open("wb") as file:
            yield file
        return
    target = Path(path).resolve() if Path(path).is_symlink() else Path(path).absolute()
    partial = target.with_name(f"{target.name[:48]}.{secrets.token_hex(4)}.partial")
    try:
        with partial.open("xb") as file:
            if target.exists():
                partial.chmod(target.stat().st_mode)
            yield file
            file.flush()
            if sync:
                os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        if error.filename == str(partial):
            error.filename = os.fspath(path)
        raise
    finally:
        partial.unlink(missing_ok=True)
