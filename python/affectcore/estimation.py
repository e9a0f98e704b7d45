"""From tracked frames to rows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from . import conditions, dekf, elm
from ._checks import Array
from .features import Reading
from .model import Affect, Model
from .rows import Rows, columns_of, join
from .tracking import Face

#: Faces that are read together. Results do not depend on it.
BATCH = 16


class Tracked(NamedTuple):
    """A frame's number and time, and its faces by their ids."""

    number: int
    time: float
    faces: dict[int, Face]


def read_faces(model: Model, faces: Sequence[Face], threads: int = 1) -> Reading:
    """Run the model's features."""
    patches, points = np.array([f.patch for f in faces]), np.array([f.points for f in faces])
    return model.features.read(patches, points, threads)


class _Filter:
    """One face's filter. If it will smooth, it also keeps all that it is given."""

    def __init__(self, affect: Affect, keep: bool) -> None:
        self._affect, self._running = affect, dekf.Running(affect.kalman)
        self._kept: list[tuple[Array, Array, Array, Array]] | None = [] if keep else None
        self._time: float | None = None

    def push(self, seen: Array, times: Array, doubt: Array) -> Array:
        fps = self._affect.kalman.fps
        steps = np.diff(times, prepend=times[0] - 1 / fps if self._time is None else self._time) * fps
        self._time = times[-1]
        # Frames that lie closer together repeat more of their error. Counting each for less makes
        # the trace the same at any frame rate.
        noise = doubt**2 / steps.clip(0.1, 10)
        if self._kept is not None:
            self._kept.append((seen, times, noise, doubt))
        track = self._running.push(seen, timestamps=times, noise=noise, threads=1)
        return self._estimates(track, doubt)

    def smoothed(self) -> Array:
        seen, times, noise, doubt = map(np.concatenate, zip(*self._kept or [], strict=True))
        track = self._affect.kalman.smooth(seen, timestamps=times, noise=noise, threads=1)
        return self._estimates(track, doubt)

    def _estimates(self, track: dekf.Track, doubt: Array) -> Array:
        count = len(self._affect.dimensions)
        sd = np.sqrt(track.cov.diagonal(axis1=1, axis2=2)[:, :count]) * doubt[:, None]
        return np.hstack([track.mean[:, :count].clip(*self._affect.limits.T), sd])


class Estimator:
    """Estimates for the frames of one source, in order.

    `baseline` holds the features of the person's neutral face.
    """

    def __init__(self, model: Model, baseline: Array | None, smooth: bool, threads: int) -> None:
        self._model, self._baseline, self._smooth, self._threads = model, baseline, smooth, threads
        self._columns = columns_of(model)
        self._filters: dict[int, _Filter] = {}
        self._speech: dict[int, conditions.Speech] = defaultdict(conditions.Speech)

    def rows(self, frames: Sequence[Tracked]) -> Rows:
        """A row for each face, and one for each frame that has none. These are causal."""
        slots = [(frame, number) for frame in frames for number in frame.faces or [-1]]
        ids = np.array([number for _, number in slots], int)
        found = ids >= 0
        rows = {
            "frame": np.array([frame.number for frame, _ in slots], int),
            "timestamp": np.array([frame.time for frame, _ in slots], float),
            "success": found.astype(int),
        }
        faces = [face for frame in frames for face in frame.faces.values()]
        measured = self._measure(faces, ids[found], rows["timestamp"][found]) if faces else {}
        for name in self._columns:
            if name not in rows:
                blank = {"expression": None, "confidence": 0.0}.get(name, np.nan)
                rows[name] = np.full(len(slots), blank)
                rows[name][found] = measured.get(name, blank)
        return {name: rows[name] for name in self._columns}

    def smoothed(self, blocks: Iterable[Rows]) -> Iterator[Rows]:
        """All the causal `blocks` as one, with affect that uses later frames too."""
        if parts := list(blocks):
            rows = join(parts)
            for number, own in self._filters.items():
                for name, values in self._named(own.smoothed()).items():
                    rows[name][rows["face_id"] == number] = values
            yield rows

    def _measure(self, faces: list[Face], ids: Array, times: Array) -> Rows:
        model = self._model
        features, canonical, rotation = read_faces(model, faces, self._threads)
        box, confidence = np.array([f.box for f in faces]), np.array([f.confidence for f in faces])
        pose = conditions.head_pose(rotation, np.array([face.region.angle for face in faces]))
        covered = model.cover(features, threads=1)[:, 0] if model.cover else np.zeros(len(faces))
        quality = conditions.quality(canonical, rotation, box[:, 2:].max(1), covered, confidence)
        speaking = [
            self._speech[number].update(face.mouth_opening(), time)
            for number, face, time in zip(ids.tolist(), faces, times.tolist(), strict=True)
        ]
        rows = {"face_id": ids, "confidence": confidence, "quality": quality}
        rows["speaking"] = np.array(speaking)
        rows.update(zip(("box_x", "box_y", "box_width", "box_height"), box.T, strict=True))
        rows.update(zip(("yaw", "pitch", "roll"), pose, strict=True))

        relative = None if self._baseline is None else features - self._baseline
        if relative is not None:
            features = relative + model.neutral
        if heads := model.expressions:
            if relative is not None and heads.relative:
                logits = heads.relative(relative, threads=1)
            else:
                logits = heads.head(features, threads=1)
            rows["expression"] = np.array(heads.classes, object)[logits.argmax(1)]
            probabilities = elm.softmax(logits.astype(float))
            rows.update(zip([f"p_{name}" for name in heads.classes], probabilities.T, strict=True))
        if affect := model.affect:
            seen, doubt = affect.head(features, threads=1), conditions.doubt(quality)
            estimates = np.empty((len(faces), 2 * len(affect.dimensions)))
            for number in set(ids.tolist()):
                if number not in self._filters:
                    self._filters[number] = _Filter(affect, self._smooth)
                own = ids == number
                estimates[own] = self._filters[number].push(seen[own], times[own], doubt[own])
            rows.update(self._named(estimates))
        return rows

    def _named(self, estimates: Array) -> Rows:
        names = self._model.affect.dimensions if self._model.affect else ()
        return dict(zip([*names, *(f"{name}_sd" for name in names)], estimates.T, strict=True))
