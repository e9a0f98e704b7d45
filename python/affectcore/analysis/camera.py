"""Live analysis of a camera."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Generator
from pathlib import Path
from typing import Any

import cv2

from .._base.checks import integer
from ..errors import InputError
from ..inputs.following import serial_libraries
from ..inputs.sources import Source
from ..media import Frame
from .baselines import Baselines
from .batch import Outcome, Sink
from .live import Live
from .settings import Settings


def watch(
    device: int, settings: Settings, baselines: Baselines, sink: Sink, threads: int | None
) -> Generator[Outcome, None, None]:
    """Hand each frame's rows to `sink` as soon as they exist, and then yield the outcome.

    Ctrl-C is the usual way to end, so it is no failure.
    """
    name = f"camera {integer(device, 'camera', 0)}"
    live, outcome = Live(name, settings, baselines, threads), Outcome(Source(name, Path()))
    try:
        with contextlib.suppress(KeyboardInterrupt), serial_libraries():
            capture = cv2.VideoCapture(device)
            if not capture.isOpened():
                raise InputError(f"{name} cannot be opened")
            with contextlib.closing(newest_frames(capture)) as frames:
                for frame in frames:
                    if live.sampler.is_past(frame.time):
                        break
                    rows = live.rows(frame)
                    outcome.count(rows)
                    sink(outcome.source, rows)
                else:
                    raise InputError(f"{name} stopped giving pictures")
    except InputError as error:
        outcome.fail(error)
    yield outcome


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
