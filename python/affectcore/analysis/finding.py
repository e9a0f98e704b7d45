"""The faces in each frame, and whose they are."""

from __future__ import annotations

from typing import NamedTuple

from .. import media
from .._base.flow import Mapper
from ..errors import InputError
from ..tracking import Face, Tracker, fit_crop
from .seats import Seating
from .settings import Settings


class Tracked(NamedTuple):
    """A frame's number and time, its faces by id, and the id of each named person in sight."""

    number: int
    time: float
    faces: dict[int, Face]
    people: dict[str, int]

    def renumbered(self, number: int, first_id: int) -> Tracked:
        """As frame `number`, with ids that count from `first_id`."""
        faces = {first_id + own: face for own, face in self.faces.items()}
        people = {person: first_id + own for person, own in self.people.items()}
        return Tracked(number, self.time, faces, people)

    def of(self, person: str) -> Tracked:
        """With this person's face alone or, for "", with all."""
        if not person:
            return self
        own = self.people.get(person)
        return self._replace(faces={} if own is None else {own: self.faces[own]})


class Finder:
    """Follows the faces of one source. With `alone`, a second unnamed face is an error."""

    def __init__(self, settings: Settings, name: object, alone: bool, mapper: Mapper = map) -> None:
        self._tracker = None if settings.cropped else Tracker(settings.max_faces, mapper)
        self._seating = Seating(settings.seats)
        self._name, self._alone = name, alone and not settings.seats

    def find(self, frame: media.Frame) -> Tracked:
        """Take the next frame."""
        number, time, pixels = frame
        faces = self._tracker.update(pixels, time) if self._tracker else {0: fit_crop(pixels)}
        if self._alone and len(faces) > 1:
            raise InputError(
                f"{self._name} shows {len(faces)} faces in frame {number}, but a baseline belongs "
                "to one person: keep the largest with max_faces=1, or name the people"
            )
        return Tracked(number, time, faces, self._seating.assign(faces, pixels.shape))
