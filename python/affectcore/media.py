"""Pictures and recordings, as upright BGR frames with their own times."""

from __future__ import annotations

import contextlib
import math
import os
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import imagesize
import numpy as np

from . import _threads
from ._checks import Array, positive
from .errors import InputError

# FFmpeg would print a line for each damaged packet. The damage is reported once, as an error.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

PICTURE_SUFFIXES = frozenset({
    ".avif", ".bmp", ".heic", ".jfif", ".jp2", ".jpeg", ".jpg", ".pgm", ".png", ".ppm", ".tif",
    ".tiff", ".webp",
})  # fmt: skip
VIDEO_SUFFIXES = frozenset({
    ".3gp", ".avi", ".flv", ".gif", ".m2ts", ".m4v", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg",
    ".mts", ".ogv", ".ts", ".webm", ".wmv",
})  # fmt: skip
MAX_PIXELS = 2**27
#: Containers round times to the millisecond.
ROUNDING = 6e-4


def _limit_opencv(threads: int) -> Callable[[], None]:
    before = cv2.getNumThreads()
    # 0 also means one thread. At 1, OpenCV waits for its workers, which a forked child lacks.
    cv2.setNumThreads(0 if threads == 1 else threads)
    return lambda: cv2.setNumThreads(before)


opencv_limit = _threads.SharedLimit(_limit_opencv)


class Frame(NamedTuple):
    """A picture, its number from 0, and its time in seconds from the first."""

    number: int
    time: float
    pixels: Array


class Sampler:
    """Chooses frames from `start` up to `end`: all, or the first in each 1 / `fps` seconds."""

    def __init__(
        self, fps: float | None = None, start: float = 0, end: float | None = None
    ) -> None:
        self._fps = None if fps is None else positive(fps, "fps")
        self._start = positive(start, "start", or_zero=True)
        self._end = math.inf if end is None else positive(end, "end")
        if self._end <= self._start:
            raise ValueError(f"end ({end}) must be after start ({start})")
        self._slot = -math.inf

    def is_past(self, time: float) -> bool:
        """Whether no frame from this time on is wanted."""
        return time + ROUNDING >= self._end

    def takes(self, time: float) -> bool:
        """Whether to analyse the next frame."""
        if time + ROUNDING < self._start or self.is_past(time):
            return False
        if self._fps is None:
            return True
        slot, previous = math.floor((time + ROUNDING) * self._fps), self._slot
        self._slot = slot
        return slot > previous


class Numbered(Sampler):
    """Chooses the frames with these numbers."""

    def __init__(self, numbers: Collection[int]) -> None:
        super().__init__()
        self._numbers, self._count = numbers, -1

    def takes(self, time: float) -> bool:
        self._count += 1
        return self._count in self._numbers


def from_array(picture: Array) -> Array:
    """A BGR copy of an RGB, RGBA or grey picture."""
    if not isinstance(picture, np.ndarray) or picture.dtype != np.uint8:
        kind = picture.dtype if isinstance(picture, np.ndarray) else type(picture).__name__
        raise InputError(f"a picture must be a uint8 array, with values 0 to 255, not {kind}")
    conversions = {
        (): cv2.COLOR_GRAY2BGR,
        (1,): cv2.COLOR_GRAY2BGR,
        (3,): cv2.COLOR_RGB2BGR,
        (4,): cv2.COLOR_RGBA2BGR,
    }
    if picture.ndim < 2 or picture.size == 0 or picture.shape[2:] not in conversions:
        raise InputError(
            f"a picture must have shape (H, W), (H, W, 3) or (H, W, 4), not {picture.shape}; "
            "pass several pictures as a list"
        )
    _check_size("a picture", *picture.shape[:2])
    return cv2.cvtColor(np.ascontiguousarray(picture), conversions[picture.shape[2:]])


def read_picture(path: Path) -> Array:
    """Decode a picture file, turned as its EXIF data says."""
    check_file(path)
    # A small file can unpack to gigabytes. Headers that this cannot read are left to OpenCV.
    claimed = (0, 0)
    with contextlib.suppress(Exception):
        claimed = imagesize.get(path)
    _check_size(path, claimed[1], claimed[0])
    try:
        pixels = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        pixels = None
    if pixels is None:
        raise InputError(f"{path} is damaged, or is not in a picture format that OpenCV reads")
    _check_size(path, *pixels.shape[:2])
    return pixels


def frame_files(folder: Path) -> list[Path]:
    """The pictures in a folder that holds one recording's frames, in the order of their numbers."""
    pictures = [p for p in folder.glob("[!.]*") if p.suffix.lower() in PICTURE_SUFFIXES]
    return sorted(pictures, key=lambda path: (len(path.name), path.name))


def folder_frames(folder: Path, sampler: Sampler) -> Iterator[Frame]:
    """Those pictures as a recording at 30 frames a second."""
    for number, path in enumerate(frame_files(folder)):
        if sampler.takes(number / 30):
            yield Frame(number, number / 30, read_picture(path))


class Video:
    """A recording, to be read once from start to end."""

    def __init__(self, path: Path, threads: int = 1) -> None:
        check_file(path)
        self._path = path
        # FFmpeg would take the start of a relative name such as "10:30.mp4" for a protocol.
        name = os.fsencode(path.absolute())
        self._capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, threads])  # type: ignore[call-overload]
        get = self._capture.get
        # FFmpeg plays text files as ANSI art.
        if not self._capture.isOpened() or get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(
            *"ansi"
        ):
            raise InputError(f"{path} is damaged, or is not a video or picture")
        _check_size(path, get(cv2.CAP_PROP_FRAME_HEIGHT), get(cv2.CAP_PROP_FRAME_WIDTH))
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


def check_file(path: Path) -> None:
    """Raise `InputError` unless `path` is a file with something to read."""
    if not path.is_file():
        raise InputError(f"{path} is not a file" if path.exists() else f"{path} does not exist")
    if not os.access(path, os.R_OK):
        raise InputError(f"{path} cannot be read: permission denied")
    if path.stat().st_size == 0:
        raise InputError(f"{path} is empty")


def _check_size(name: object, height: float, width: float) -> None:
    if height * width > MAX_PIXELS or max(height, width) >= 2**15 - 1:
        raise InputError(
            f"{name} is too large at {width:.0f}×{height:.0f} pixels: the limits are "
            f"{MAX_PIXELS:,} pixels and 32,766 a side"
        )
