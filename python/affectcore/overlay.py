"""A copy of a recording with its estimates drawn on it."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from . import _flow, media, palette
from ._atomic import replacing
from ._checks import Array
from .errors import InputError
from .model import Model
from .rows import BOX, Rows, as_dicts
from .tracking import mesh
from .tracking.region import Region

CODECS = {".mp4": "mp4v", ".avi": "MJPG"}
_WHITE, _INK, _GREY = (255, 255, 255), (38, 32, 28), (120, 112, 106)


def write(source: Path, rows: Rows, model: Model, path: Path) -> None:
    """Draw `rows` on their source, atomically. Each frame is shown for as long as it lasted."""
    video = media.Video(source, 2)
    rate, writer, written = video.rate, None, 0
    first, last = rows["frame"][0], rows["frame"][-1]

    def drawn() -> Iterator[tuple[float, Array]]:
        with contextlib.suppress(InputError):  # the analysis has reported it
            for number, time, pixels in video.frames():
                if number > last:
                    return
                if number >= first:
                    latest = rows["frame"][np.searchsorted(rows["frame"], number, "right") - 1]
                    own = slice(*np.searchsorted(rows["frame"], [latest, latest + 1]))
                    faces = as_dicts({name: values[own] for name, values in rows.items()})
                    yield time - rows["timestamp"][0], _draw(pixels, faces, model)

    with replacing(path, suffix=path.suffix) as file, contextlib.ExitStack() as stack:
        shown = np.empty(0)
        for time, picture in stack.enter_context(contextlib.closing(_flow.ahead(drawn(), 3))):
            if writer is None:
                codec, shown = cv2.VideoWriter.fourcc(*CODECS[path.suffix.lower()]), picture
                writer = cv2.VideoWriter(file.name, codec, rate, picture.shape[1::-1])
                stack.callback(writer.release)
            for _ in range(written, written := max(written, round(time * rate))):
                writer.write(shown)
            shown = picture
        if writer:
            writer.write(shown)
        stack.close()
        # OpenCV reports no failure to write.
        if cv2.VideoCapture(file.name).get(cv2.CAP_PROP_FRAME_COUNT) != written + 1:
            raise OSError(f"{path} could not be written in full")


def _draw(pixels: Array, rows: list[dict[str, Any]], model: Model) -> Array:
    picture = pixels.copy()
    for row in rows:
        if not row["success"]:
            continue
        left, top, width, height = (round(row[name]) for name in BOX)
        colour = tuple(bytes.fromhex(palette.series(row["face_id"])[1:])[::-1])
        side = int(np.clip(0.45 * height, 36, pixels.shape[0] / 4))
        line = max(side // 40, 1)
        cv2.rectangle(picture, (left, top), (left + width, top + height), colour, line, cv2.LINE_AA)
        name = f"{row.get('person', row['face_id'])}  {row.get('expression', '')}".strip()
        label = _label(name, max(side // 4, 15), colour)
        _paste(picture, label, left - line // 2, top - len(label))
        tiles = [_canonical(pixels, row, model, side)]
        tiles += [_gauge(row, side)] if "valence" in row and "arousal" in row else []
        beside = left + width + 3 * line
        fits = beside + side <= pixels.shape[1]
        _paste(picture, np.vstack(tiles), beside if fits else left - side - 3 * line, top)
    return picture


def _label(text: str, height: int, colour: tuple[int, ...]) -> Array:
    font, scale, weight = cv2.FONT_HERSHEY_SIMPLEX, height / 42, max(height // 20, 1)
    (width, _), _ = cv2.getTextSize(text, font, scale, weight)
    tile = np.full((height, width + height // 2, 3), colour, np.uint8)
    place, ink = (height // 4, round(0.72 * height)), _INK if sum(colour[1:]) > 380 else _WHITE
    return cv2.putText(tile, text, place, font, scale, ink, weight, cv2.LINE_AA)


def _canonical(pixels: Array, row: dict[str, Any], model: Model, side: int) -> Array:
    x, y = row["box_x"] + row["box_width"] / 2, row["box_y"] + row["box_height"] / 2
    size = mesh.MARGIN * max(row["box_width"], row["box_height"])
    face = mesh.measure(pixels, Region(x, y, size, math.radians(row["roll"])))
    grey = model.features.canonical.transform(face.patch[None], face.points[None], threads=1)[0]
    tile = cv2.resize((grey * (255 / max(grey.max(), 1))).astype(np.uint8), (side, side))
    return cv2.cvtColor(tile, cv2.COLOR_GRAY2BGR)


def _gauge(row: dict[str, Any], side: int) -> Array:
    """Valence across and arousal up, with the 90% bands as an ellipse. Drawn large, and shrunk."""
    tile, half = np.full((200, 200, 3), _INK, np.uint8), 100
    centre = round(half * (1 + row["valence"])), round(half * (1 - row["arousal"]))
    reach = round(half * 1.645 * row["valence_sd"]), round(half * 1.645 * row["arousal_sd"])
    tile[half - 1 : half + 1] = tile[:, half - 1 : half + 1] = _GREY
    cv2.ellipse(tile, centre, reach, 0, 0, 360, (200, 150, 70), -1, cv2.LINE_AA)
    cv2.circle(tile, centre, 9, _WHITE, -1, cv2.LINE_AA)
    for letter, place in {"V": (174, 132), "A": (72, 28)}.items():
        cv2.putText(tile, letter, place, cv2.FONT_HERSHEY_SIMPLEX, 1, (200,) * 3, 2, cv2.LINE_AA)
    return cv2.resize(tile, (side, side), interpolation=cv2.INTER_AREA)


def _paste(picture: Array, tile: Array, left: int, top: int) -> None:
    """Moved as far as it must be to lie inside."""
    tile = tile[: picture.shape[0], : picture.shape[1]]
    top = min(max(top, 0), picture.shape[0] - tile.shape[0])
    left = min(max(left, 0), picture.shape[1] - tile.shape[1])
    picture[top : top + tile.shape[0], left : left + tile.shape[1]] = tile
