"""Following every face through a recording, each under its own number."""

from __future__ import annotations

import itertools
import math
from collections import deque
from collections.abc import Iterable
from typing import Any, NamedTuple

from .._base.checks import Array
from .._base.flow import Mapper
from .appearance import Look, look_of
from .detection import close_view, detect, same_face
from .mesh import MIN_CONFIDENCE, Face, fit
from .region import Region
from .search import Search

#: The likeness that keeps a number: for a person whose look has varied widely, and not at all
_LENIENT, _STRICT = -1.5, 1.8
#: A look that is less like every stored one than this is stored too.
_NOVEL = 3.5
#: Seconds for which a lost face is expected back, and keeps its place under `max_faces`
_EXPECTED = 2.0
#: Seconds for which a doubtful face in a lost person's place gets no number
_DOUBT = 0.15
_REMEMBERED = 256


class _Sighting(NamedTuple):
    face: Face
    look: Look


class _Person:
    def __init__(self, number: int, seen: _Sighting, time: float) -> None:
        self.number, self.first = number, seen.look
        self.region, self.look, self.time = seen.face.framing, seen.look, time
        self.gallery: deque[Look] = deque(maxlen=12)
        self.threshold, self.hidden = _STRICT, False
        self._first_time = time
        self._stored, self._velocity = time, (0.0, 0.0)

    def see(self, seen: _Sighting, time: float) -> None:
        region, elapsed = seen.face.framing, max(time - self.time, 1e-3)
        # Short intervals are averaged, and a long one says nothing about the speed now.
        trust = min(elapsed / 0.1, 1) if elapsed < 0.3 else 0
        moved = region.x - self.region.x, region.y - self.region.y
        x, y = (v + trust * (d / elapsed - v) for v, d in zip(self._velocity, moved, strict=True))
        self._velocity = (x, y) if trust else (0.0, 0.0)
        if time - self._stored > 0.3:
            self._stored = time
            self.threshold = max(
                min(self.threshold, self.first.likeness(seen.look) - 3.5), _LENIENT
            )
            if max(map(seen.look.likeness, (self.first, *self.gallery))) < _NOVEL:
                self.gallery.append(seen.look)
        self.region, self.look, self.time = region, seen.look, time

    def expected(self, time: float) -> Region:
        elapsed, (x, y) = min(time - self.time, 0.1), self._velocity
        return self.region._replace(x=self.region.x + elapsed * x, y=self.region.y + elapsed * y)

    def evidence(self, seen: _Sighting, time: float, previous: float) -> float:
        """Above 0 if this is likely the same person. `previous` is the last frame's time."""
        likeness = max(map(seen.look.likeness, (self.look, self.first, *self.gallery)))
        here = self.left_here(seen, time, _EXPECTED)
        # Sparse frames differ more, and a new track has not yet shown how much its look varies.
        untried = self.time == previous < min(self._first_time + 1, time - 0.09)
        threshold = min(self.threshold, 0) if here and untried else self.threshold
        return likeness - threshold + 0.5 * here

    def left_here(self, seen: _Sighting, time: float, within: float) -> bool:
        return time - self.time < within and self.region.apart(seen.face.framing) < 0.5


class Tracker:
    """Gives the faces in each frame of one recording.

    `max_faces` keeps the largest, and stays with them. `mapper` runs the networks of one frame,
    and may share them among threads.
    """

    def __init__(self, max_faces: int | None = None, mapper: Mapper = map) -> None:
        self._limit, self._map = max_faces or math.inf, mapper
        self._numbers = itertools.count()
        self._followed: list[_Person] = []
        self._lost: deque[_Person] = deque(maxlen=_REMEMBERED)
        self._shape: tuple[int, ...] = ()
        self._time = -math.inf

    def update(self, image: Array, time: float) -> dict[int, Face]:
        """The faces in a BGR frame, by number."""
        if image.shape != self._shape:
            self._shape, self._search = image.shape, Search(*image.shape[:2])
        found, changed = self._follow(image, time)
        for person in self._followed:
            if person not in found:
                person.hidden = _overlaps(person.region, found.values())
                self._lost.append(person)
        strangers = self._look_around(image, time, list(found.values()), changed)
        if strangers:
            self._identify(strangers, found, time)
        for person, seen in found.items():
            person.see(seen, time)
        self._time, self._followed = time, sorted(found, key=lambda person: person.number)
        return {person.number: found[person].face for person in self._followed}

    def _confirm(self, image: Array, regions: list[Region], tolerance: float) -> list[Any]:
        """A sighting near each region, or None where the mesh finds no face."""

        def confirm(region: Region) -> _Sighting | None:
            face = fit(image, region, tolerance)
            x, y, side, _ = face.framing
            inside = 0 <= x < image.shape[1] and 0 <= y < image.shape[0] and side >= 12
            sure = face.confidence >= MIN_CONFIDENCE and inside
            return _Sighting(face, look_of(face)) if sure else None

        return list(self._map(confirm, regions))

    def _follow(self, image: Array, time: float) -> tuple[dict[_Person, _Sighting], list[Region]]:
        """The people who are where they were, and where a face looks like someone else."""
        seen = self._confirm(image, [person.expected(time) for person in self._followed], 0.12)
        claims = [
            (now.look.likeness(person.look), person, now)
            for person, now in zip(self._followed, seen, strict=True)
            if now
        ]
        # Where one face hides another, both meshes land on it, and the better likeness has it.
        found: dict[_Person, _Sighting] = {}
        changed: list[Region] = []
        for likeness, person, now in sorted(claims, key=lambda claim: -claim[0]):
            if _is_among(now.face.framing, list(found.values())):
                continue
            if likeness > person.threshold + 0.5:
                found[person] = now
            else:
                changed.append(now.face.framing)
        return found, changed

    def _look_around(
        self, image: Array, time: float, known: list[_Sighting], changed: list[Region]
    ) -> list[_Sighting]:
        """The faces other than those `known`."""
        missing = [person.region for person in self._lost if time - person.time < _EXPECTED]
        views = self._search.views(image, time, missing, not known)
        views += [view for view in map(close_view, changed) if view not in views]
        regions: list[Region] = []
        for region in itertools.chain(*self._map(lambda view: detect(image, view), views)):
            taken = any(same_face(region, other) for other in regions)
            if not taken and not _is_among(region, known):
                regions.append(region)
        # After a cut, the detector frames a face better than the mesh that was following another.
        regions += [one for one in changed if not any(same_face(one, other) for other in regions)]
        strangers: list[_Sighting] = []
        for seen in self._confirm(image, regions, 0.04):
            if seen and not _is_among(seen.face.framing, known + strangers):
                strangers.append(seen)
        return strangers

    def _identify(
        self, strangers: list[_Sighting], found: dict[_Person, _Sighting], time: float
    ) -> None:
        """Give each stranger a lost person's number or, when unsure, a new one."""
        unknown = dict(enumerate(strangers))
        pairs = [
            (p.evidence(seen, time, self._time), p, i)
            for p in self._lost
            for i, seen in unknown.items()
        ]
        for evidence, person, index in sorted(pairs, key=lambda pair: -pair[0]):
            if person in found or index not in unknown:
                continue
            seen = unknown[index]
            emerging = person.hidden and time - person.time < 5 * _EXPECTED
            if evidence > 0:
                found[person] = unknown.pop(index)
                self._lost.remove(person)
            elif (emerging and _overlaps(seen.face.framing, found.values())) or (
                evidence > -2
                and person.threshold < _STRICT
                and person.left_here(seen, time, _DOUBT)
            ):
                del unknown[index]  # a clearer frame will tell
        # Someone who returns takes the place of a later arrival.
        while len(found) > self._limit:
            del found[latest := max(found, key=lambda person: person.number)]
            self._lost.appendleft(latest)

        awaited = [person for person in self._lost if time - person.time < _EXPECTED]
        replaced = sum(_is_among(person.region, list(unknown.values())) for person in awaited)
        room = max(self._limit - len(found) - len(awaited) + replaced, 0)
        largest = sorted(unknown.values(), key=lambda seen: -seen.face.framing.side)
        for seen in sorted(largest[: int(min(room, len(largest)))], key=lambda s: s.face.framing.x):
            found[_Person(next(self._numbers), seen, time)] = seen


def _overlaps(region: Region, sightings: Iterable[_Sighting]) -> bool:
    return any(region.apart(seen.face.framing) < 1 for seen in sightings)


def _is_among(region: Region, sightings: list[_Sighting]) -> bool:
    return any(same_face(region, seen.face.framing) for seen in sightings)
