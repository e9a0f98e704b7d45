"""Arrays, picture files, and folders of numbered frames."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from pathlib import Path

import cv2
import imagesize
import numpy as np

from .._base.checks import Array
from ..errors import InputError
from .checks import check_file, check_size
from .sampling import Frame, Sampler

PICTURE_SUFFIXES = frozenset({
    ".avif", ".bmp", ".heic", ".jfif", ".jp2", ".jpeg", ".jpg", ".pgm", ".png", ".ppm", ".tif",
    ".tiff", ".webp",
})  # fmt: skip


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
    check_size("a picture", *picture.shape[:2])
    return cv2.cvtColor(np.ascontiguousarray(picture), conversions[picture.shape[2:]])


def read_picture(path: Path) -> Array:
    """Decode a picture file, turned as its EXIF data says."""
    check_file(path)
    # A small file can unpack to gigabytes. Headers that this cannot read are left to OpenCV.
    claimed = (0, 0)
    with contextlib.suppress(Exception):
        claimed = imagesize.get(path)
    check_size(path, claimed[1], claimed[0])
    try:
        pixels = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        pixels = None
    if pixels is None:
        raise InputError(f"{path} is damaged, or is not in a picture format that OpenCV reads")
    check_size(path, *pixels.shape[:2])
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
