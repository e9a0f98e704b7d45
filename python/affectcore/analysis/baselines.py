"""Measuring a person's own neutral face."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from .. import media
from .._base.checks import Array
from ..errors import InputError, ModelError
from ..inputs.sources import Excerpt, Source, SourceLike, as_interval, expand
from .estimation import read_faces
from .finding import Finder
from .settings import Baseline, Settings

#: A photo or clip, seconds of the recording itself, or either for each named person
BaselineLike = SourceLike | tuple[float, float] | Mapping[str, Any] | None


def with_baseline(settings: Settings, baseline: BaselineLike, sources: list[Source]) -> Settings:
    """Measure the baselines that all `sources` share."""
    listed = any(source.baseline for source in sources)
    if baseline is None and not listed:
        return settings
    if any(
        part and not part.relative for part in (settings.model.expressions, settings.model.affect)
    ):
        raise ModelError("this model takes no baseline, since it has seen no neutral face")
    if baseline is None:
        return settings
    if listed:
        raise ValueError("the manifest has baselines of its own, so give no other")

    given: Mapping[str, Any] = (
        baseline if isinstance(baseline, Mapping) else dict.fromkeys(settings.people, baseline)
    )
    if set(given) != set(settings.people):
        raise ValueError("give one baseline for each named person, under the same names")
    if not all(map(as_interval, given.values())):
        subjects = {dict(source.labels).get("subject") for source in sources}
        if len(subjects) > 1 or (len(given) > 1 and not isinstance(baseline, Mapping)):
            raise ValueError(
                "a baseline belongs to one person: give each their own, in the manifest's baseline "
                "column or as NAME=FILE, or use seconds of each recording, such as 0-5"
            )
    measured: dict[str, Baseline] = {
        person: as_interval(own) or _measure(map(Excerpt, expand(own)), settings, [person])[person]
        for person, own in given.items()
    }
    return dataclasses.replace(settings, baselines=tuple(measured.items()))


def of_source(settings: Settings, source: Source | None) -> dict[str, Array]:
    """Each person's neutral features, for one source or else for a live stream."""
    if source and (listed := source.baseline):
        if len(settings.people) > 1 and listed.end is None:
            raise InputError(f"{source.name} shows several people, so its baseline must be seconds")
        if listed not in settings.measured:
            settings.measured[listed] = _measure([listed], settings, settings.people)
        return settings.measured[listed]
    measured = {person: own for person, own in settings.baselines if not isinstance(own, tuple)}
    intervals = {person: own for person, own in settings.baselines if isinstance(own, tuple)}
    for interval in dict.fromkeys(intervals.values()):
        if source is None:
            raise ValueError("a live stream needs a photo or clip as its baseline, not seconds")
        people = [person for person, own in intervals.items() if own == interval]
        measured |= _measure([Excerpt(source, *interval)], settings, people)
    return measured


def _measure(
    excerpts: Iterable[Excerpt], settings: Settings, people: list[str]
) -> dict[str, Array]:
    totals, counts = dict.fromkeys(people, np.zeros(1)), dict.fromkeys(people, 0)
    for source, start, end in excerpts:
        name = f"the baseline {source.name}" + (f" from {start:g} to {end:g} s" if end else "")
        finder = Finder(settings, name, alone=True)
        for frame in map(finder.find, source.open(media.Sampler(10, start, end))[0]):
            # A picture of one person alone is theirs, wherever they stand in it.
            alone = len(frame.faces) == 1 and not end
            for person in people:
                if faces := list((frame if alone else frame.of(person)).faces.values()):
                    totals[person] = totals[person] + read_faces(settings.model, faces).features[0]
                    counts[person] += 1
    for person in people:
        if not counts[person]:
            raise InputError(f"no face{person and ' of '}{person} was found in {name}")
    return {person: (totals[person] / counts[person]).astype(np.float32) for person in people}
