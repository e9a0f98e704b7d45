"""Recordings."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

import cv2

from ..errors import InputError
from .checks import check_file, check_size
from .sampling import Frame, Sampler

# FFmpeg would print a line for each damaged packet. The damage is reported once, as an error.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

VIDEO_SUFFIXES = frozenset({
    ".3gp", ".avi", ".flv", ".gif", ".m2ts", ".m4v", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg",
    ".mts", ".ogv", ".ts", ".webm", ".wmv",
})  # fmt: skip


def is_nameable(path: Path) -> bool:
    """Whether OpenCV can be given this path. It crashes on one that is not UTF-8."""
    name = str(path.absolute())
    return os.fsencode(name) == name.encode(errors="replace")


class Video:
    """A recording, to be read once from start to end."""

    def __init__(self, path: Path, threads: int = 1) -> None:
        check_file(path)
        self._path = path
        # FFmpeg would take the start of a relative name such as "10:30.mp4" for a protocol.
        self._input = str(path.absolute()) if is_nameable(path) else path.open("rb")
        options = [cv2.CAP_PROP_N_THREADS, threads]
        self._capture = cv2.VideoCapture(self._input, cv2.CAP_FFMPEG, options)  # type: ignore[arg-type]
        get = self._capture.get
        # FFmpeg plays text files as ANSI art.
        is_text = get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi")
        if is_text or not self._capture.isOpened():
            raise InputError(f"{path} is damaged, or is not a video or picture")
        check_size(path, get(cv2.CAP_PROP_FRAME_HEIGHT), get(cv2.CAP_PROP_FRAME_WIDTH))
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        count, rate = get(cv2.CAP_PROP_FRAME_COUNT), get(cv2.CAP_PROP_FPS)
        #: Frames a second, as the header claims or else as is usual
        self.rate = rate if 0 < rate < 1000 else 30
        self._interval = 1 / self.rate
        #: The header's frame count, unless it is nonsense
        self.length = int(count) if 0 < count < 1e8 and 0 < rate < 1000 else None

    def frames(self, sampler: Sampler | None = None) -> Iterator[Frame]:
        """Yield the frames. If the file is cut short, `InputError` follows the last."""
        sampler, count, time, origin = sampler or Sampler(), 0, 0.0, 0.0
        while self._capture.grab():
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if count == 0:
                origin = stamp
            elif stamp - origin > time:
                time = stamp - origin
            else:  # a frame with no time, or a clock that restarts where files were joined
                time += self._interval
                origin = stamp - time if stamp else origin
            if sampler.is_past(time):
                return
            if sampler.takes(time):
                decoded, pixels = self._capture.retrieve()
                if not decoded:
                    raise InputError(f"{self._path} is damaged at frame {count}")
                yield Frame(count, time, pixels)
            count += 1
        self._capture.release()
        self._check_complete(count, time)

    def _check_complete(self, count: int, time: float) -> None:
        if count == 0:
            raise InputError(f"{self._path} is damaged: none of its frames can be decoded")
        # An intact file may lack a few frames, and at a variable rate its count is only a guess.
        promised = (self.length or 0) * self._interval
        if promised - max(count * self._interval, time + self._interval) > 0.5 + 0.01 * promised:
            raise InputError(
                f"{self._path} is cut short: it ends after {count} of its {self.length} frames"
            )
