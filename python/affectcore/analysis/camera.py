"""Live analysis of a camera."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Generator, Iterator
from typing import Any

import cv2

from ..errors import InputError
from ..media import Frame
from ..tables.rows import Rows
from .live import Live
from .pipeline import own_threads
from .settings import Settings


def analyse(device: int, settings: Settings, threads: int | None) -> Iterator[Rows]:
    """Each frame's rows as soon as they exist, until `settings.end` or the camera's."""
    name = f"camera {device}"
    live = Live(settings, name, threads)
    capture = cv2.VideoCapture(device)
    if not capture.isOpened():
        raise InputError(f"{name} cannot be opened")
    with own_threads(), contextlib.closing(newest_frames(capture)) as frames:
        for frame in frames:
            if live.sampler.is_past(frame.time):
                return
            yield live.rows(frame)
    raise InputError(f"{name} stopped giving pictures")


def newest_frames(capture: Any) -> Generator[Frame, None, None]:
    """The newest frame each time that one is asked for. Those in between are dropped."""
    arrived = threading.Condition()
    newest: list[Frame] = []
    running = True

    def read() -> None:
        nonlocal running
        number, origin = 0, None
        while running:
            good, pixels = capture.read()
            now = time.monotonic()
            origin = now if origin is None else origin
            with arrived:
                if good:
                    newest[:] = [Frame(number, now - origin, pixels)]
                running = running and good
                arrived.notify()
            number += 1

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    try:
        while True:
            with arrived:
                arrived.wait_for(lambda: newest or not running)
                if not newest:
                    return
                frame = newest.pop()
            yield frame
    finally:
        running = False
        reader.join()
        capture.release()
