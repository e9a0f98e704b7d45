"""From tracked frames to rows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from .. import c3d, elm
from .._base.checks import Array
from ..model import Affect, Expressions, Model, actions, actions_of, conditions
from ..model.features import Reading
from ..model.filtering import FaceFilter
from ..tables.rows import BOX, POSE, Rows, columns_of, join, labelled, taken
from ..tracking import Face
from .finding import Tracked
from .settings import Settings

#: Faces that are read together. Results do not depend on it.
BATCH = 16


def read_faces(model: Model, faces: Sequence[Face], threads: int = 1) -> Reading:
    """Run the model's features."""
    patches, points = np.array([f.patch for f in faces]), np.array([f.points for f in faces])
    return model.features.read(patches, points, threads)


class _Faces:
    """Estimates for faces in the frames of one source, in order.

    `baseline` holds the features of the person's neutral face.
    """

    def __init__(self, settings: Settings, baseline: Array | None, threads: int) -> None:
        self._model, self._smooth = settings.model, settings.smooth
        self._baseline, self._threads = baseline, threads
        self._actions = actions_of(self._model) if settings.actions else None
        self._columns = columns_of(self._model, self._actions.units if self._actions else ())
        self._detectors: dict[int, c3d.Running] = {}
        self._filters: dict[int, FaceFilter] = {}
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

    def smooth(self, rows: Rows, own: Array) -> None:
        """In the `own` rows of all that were given, put estimates that use later frames too."""
        columns = [(number, self._named(face.smoothed())) for number, face in self._filters.items()]
        if units := self._actions:
            columns += [(n, units.columns(face.smoothed())) for n, face in self._detectors.items()]
        for number, named in columns:
            for name, values in named.items():
                rows[name][own & (rows["face_id"] == number)] = values

    def _measure(self, faces: list[Face], ids: Array, times: Array) -> Rows:
        model = self._model
        reading = read_faces(model, faces, self._threads)
        features = reading.features
        box, confidence = np.array([f.box for f in faces]), np.array([f.confidence for f in faces])
        pose = conditions.head_pose(reading.rotation, np.array([f.region.angle for f in faces]))
        quality = conditions.quality(reading, model.cover, box[:, 2:].max(1), confidence)
        speaking = [
            self._speech[number].update(face.mouth_opening(), time)
            for number, face, time in zip(ids.tolist(), faces, times.tolist(), strict=True)
        ]
        rows = {"face_id": ids, "confidence": confidence, "quality": quality}
        rows["speaking"] = np.array(speaking)
        rows.update(zip(BOX, box.T, strict=True))
        rows.update(zip(POSE, pose, strict=True))

        def read(part: Expressions | Affect) -> Array:
            if self._baseline is None or part.relative is None:
                return part.head(features, threads=1)
            return part.relative(features - self._baseline, threads=1)

        if heads := model.expressions:
            logits = read(heads)
            rows["expression"] = np.array(heads.classes, object)[logits.argmax(1)]
            probabilities = elm.softmax(logits.astype(float))
            rows.update(zip([f"p_{name}" for name in heads.classes], probabilities.T, strict=True))
        if affect := model.affect:
            seen, doubt = read(affect), conditions.doubt(quality)
            estimates = np.empty((len(faces), 2 * len(affect.dimensions)))
            for number in set(ids.tolist()):
                if number not in self._filters:
                    self._filters[number] = FaceFilter(affect, self._smooth)
                own = ids == number
                estimates[own] = self._filters[number].push(seen[own], times[own], doubt[own])
            rows.update(self._named(estimates))
        if self._actions:
            rows.update(self._detect(self._actions, faces, ids, times))
        return rows

    def _detect(self, units: actions.Actions, faces: list[Face], ids: Array, times: Array) -> Rows:
        patches, points = np.array([f.patch for f in faces]), np.array([f.points for f in faces])
        sides = np.array([max(face.box[2:]) for face in faces])
        shown = actions.pictures(
            units.canonical, units.detector.preset.size, patches, points, sides
        )
        probabilities = np.empty((len(faces), len(units.units)))
        for number in set(ids.tolist()):
            if number not in self._detectors:
                self._detectors[number] = c3d.Running(
                    units.detector, keep=self._smooth, threads=self._threads
                )
            own = ids == number
            probabilities[own] = self._detectors[number].push(shown[own], times[own])
        return units.columns(probabilities)

    def _named(self, estimates: Array) -> Rows:
        names = self._model.affect.dimensions if self._model.affect else ()
        return dict(zip([*names, *(f"{name}_sd" for name in names)], estimates.T, strict=True))


class Estimator:
    """The rows of one source. Each named person has one in every frame.

    `labels` are columns of one value each, and `baselines` each person's neutral features.
    """

    def __init__(
        self, settings: Settings, labels: dict[str, Any], baselines: dict[str, Array], threads: int
    ) -> None:
        self._labels = labels
        self._people = {
            person: _Faces(settings, baselines.get(person), threads) for person in settings.people
        }

    def rows(self, frames: Sequence[Tracked]) -> Rows:
        """The causal rows of the next frames."""
        parts = [
            labelled(
                faces.rows([frame.of(person) for frame in frames]),
                self._labels | ({"person": person} if person else {}),
            )
            for person, faces in self._people.items()
        ]
        if len(parts) == 1:
            return parts[0]
        rows = join(parts)
        return taken(rows, np.argsort(rows["frame"], kind="stable"))

    def smoothed(self, blocks: Iterable[Rows]) -> Iterator[Rows]:
        """All the causal `blocks` as one, with affect that uses later frames too."""
        if parts := list(blocks):
            rows = join(parts)
            for person, faces in self._people.items():
                faces.smooth(rows, rows["person"] == person if person else rows["success"] == 1)
            yield rows
