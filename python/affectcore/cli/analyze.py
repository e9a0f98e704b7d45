"""`affectcore analyze`."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path
from typing import Any

from .. import media
from ..analysis import batch, camera, destinations, overlay, sources_of
from ..analysis.baselines import with_baseline
from ..analysis.pipeline import no_rows
from ..analysis.seats import seats_of
from ..analysis.settings import Settings
from ..errors import InputError
from ..inputs.sources import Source
from ..model import load_model
from ..tables import writing
from ..tables.rows import Rows, join
from . import say
from .services import Bar, cluster


def run(
    inputs: list[str],
    output: str | None,
    format: str,
    model: str | None,
    baseline: list[str] | None,
    person: list[str] | None,
    threads: int | None,
    scheduler: str | None,
    quiet: bool,
    **options: Any,
) -> int:
    """Analyse `inputs`, and report what failed."""
    device, video = options.pop("camera"), options.pop("overlay")
    if (device is None) != bool(inputs):
        raise ValueError("give either files and folders to analyse, or --camera N")
    sources = sources_of(inputs) if inputs else []
    seats = seats_of(_by_name(person, "--person"))
    if baseline and len(baseline) > 1 and not seats:
        raise ValueError("several baselines need --person, and the form NAME=FILE")
    named = baseline and any(baseline[0].startswith(f"{seat.person}=") for seat in seats)
    neutral = _by_name(baseline, "--baseline") if named else baseline and baseline[0]
    settings = with_baseline(Settings(load_model(model), seats=seats, **options), neutral, sources)
    description, empty = destinations.describe(settings, model, neutral), no_rows(settings, sources)
    read = [model, *inputs, *(baseline or ()), *(source.content for source in sources)]

    if video:
        _check_overlay(Path(video), sources, read)
    kept: list[Rows] = []

    def sink(source: Source, rows: Rows) -> None:
        destination.write(source, rows)
        kept.extend([rows] if video else [])

    destination: destinations.Table | destinations.Folder
    skipped = 0
    if inputs and output and (output.endswith(("/", os.sep)) or Path(output).is_dir()):
        given = [Path(name) for name in inputs] + [Path(str(s.content)) for s in sources]
        folder = destination = destinations.Folder(
            Path(output), f".{format}", given, empty, description
        )
        sources = list({folder.path(source): source for source in sources}.values())
        writing.check_format(folder.path(sources[0]))
        writing.refuse_overwriting([folder.path(source) for source in sources], read)
        skipped, sources = len(sources), [s for s in sources if not folder.is_finished(s) or video]
        skipped -= len(sources)
    else:
        if output:
            writing.check_format(Path(output), read)
        destination = destinations.Table(Path(output) if output else None, empty, description)

    if device is not None:
        return _watch(device, settings, threads, destination)

    failed = 0
    unit = "frames" if len(sources) == 1 and not scheduler else "files"
    with cluster(scheduler) as executor, destination, Bar(unit, quiet) as bar:
        job = batch.run(sources, settings, sink, threads=threads, executor=executor, progress=bar)
        for outcome in job:
            destination.finish(outcome)
            if outcome.failure:
                failed += 1
                bar.say(outcome.failure)
            elif not outcome.rows:
                bar.say(f"{outcome.source.name} has no frame in the chosen time")
            elif not outcome.faces:
                bar.say(f"no face was found in {outcome.source.name}")
    if kept:
        overlay.write(Path(str(sources[0].content)), join(kept), settings.model, Path(video))
    if skipped or (len(sources) > 1 and (failed or not quiet)):
        say(f"{len(sources) - failed} analysed, {skipped} already finished, {failed} failed")
    return int(failed > 0)


def _check_overlay(path: Path, sources: list[Source], read: list[Any]) -> None:
    writing.refuse_overwriting([path], read)
    if len(sources) != 1 or sources[0].is_picture:
        raise ValueError("--overlay draws on one video file")
    if not media.is_nameable(path.resolve()):
        raise ValueError("the overlay's path must be UTF-8 text")
    if path.suffix.lower() not in overlay.CODECS or not path.parent.is_dir():
        raise ValueError(
            f"{path} must end in {' or '.join(overlay.CODECS)}, in a folder that exists"
        )


def _watch(
    device: int,
    settings: Settings,
    threads: int | None,
    destination: destinations.Table | destinations.Folder,
) -> int:
    """Ctrl-C is how a live session ends, so its rows are kept. So they are if the camera fails."""
    outcome = batch.Outcome(Source(f"camera {device}", Path()))
    with destination:
        try:
            with contextlib.suppress(KeyboardInterrupt):
                for rows in camera.analyse(device, settings, threads):
                    destination.write(outcome.source, rows)
        except InputError as error:
            outcome.fail(error)
            say(error)
        destination.finish(outcome)
    return int(outcome.failure is not None)


def _by_name(pairs: list[str] | None, option: str) -> dict[str, str]:
    named = {name: value for name, _, value in (pair.partition("=") for pair in pairs or ())}
    if len(named) < len(pairs or ()) or not all([*named, *named.values()]):
        raise ValueError(f"each {option} must be NAME=VALUE, with a name of its own")
    return named
