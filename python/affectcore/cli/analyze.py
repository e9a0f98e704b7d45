"""`affectcore analyze`."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path
from typing import Any

from .. import batch, camera, outputs, tables
from ..model import load_model
from ..pipeline import Settings
from ..sources import Source, expand
from . import say
from .services import Bar, cluster


def run(
    inputs: list[str],
    output: str | None,
    format: str,
    model: str | None,
    baseline: str | None,
    threads: int | None,
    scheduler: str | None,
    quiet: bool,
    **options: Any,
) -> int:
    """Analyse `inputs`, and report what failed."""
    device = options.pop("camera")
    if (device is None) != bool(inputs):
        raise ValueError("give either files and folders to analyse, or --camera N")
    settings = Settings(load_model(model), **options).with_baseline(baseline)
    description = outputs.describe(settings, model, baseline)
    sources = expand(inputs) if inputs else []
    read = [Path(name) for name in (model, baseline, *(str(s.name) for s in sources)) if name]

    destination: outputs.Table | outputs.Folder
    skipped = 0
    if inputs and output and (output.endswith(("/", os.sep)) or Path(output).is_dir()):
        given = [Path(name) for name in inputs]
        folder = destination = outputs.Folder(Path(output), f".{format}", given, settings, description)
        sources = list({folder.path(source): source for source in sources}.values())
        tables.check_format(folder.path(sources[0]))
        outputs.refuse_overwriting([folder.path(source) for source in sources], read)
        skipped, sources = len(sources), [s for s in sources if not folder.is_finished(s)]
        skipped -= len(sources)
    else:
        if output:
            outputs.refuse_overwriting([Path(output)], read)
            tables.check_format(Path(output))
        destination = outputs.Table(Path(output) if output else None, settings, description)

    if device is not None:
        with destination, contextlib.suppress(KeyboardInterrupt):
            live = Source(f"camera {device}", Path())
            for rows in camera.analyse(device, settings):
                destination.write(live, rows)
        return 0

    failed = 0
    unit = "frames" if len(sources) == 1 and not scheduler else "files"
    with cluster(scheduler) as executor, destination, Bar(unit, quiet) as bar:
        job = batch.run(
            sources, settings, destination.write, threads=threads, executor=executor, progress=bar
        )
        for outcome in job:
            destination.finish(outcome)
            if outcome.failure:
                failed += 1
                bar.say(outcome.failure)
            elif not outcome.rows:
                bar.say(f"{outcome.source.name} has no frame in the chosen time")
            elif not outcome.faces:
                bar.say(f"no face was found in {outcome.source.name}")
    if skipped or (len(sources) > 1 and (failed or not quiet)):
        say(f"{len(sources) - failed} analysed, {skipped} already finished, {failed} failed")
    return int(failed > 0)
