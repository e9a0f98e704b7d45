"""Rebuild the shipped detector of action units, and print its figures.

    python -m recipes.actions DATA

With --tune, it trains without the tune actors, scores those, and ships nothing.
"""

from __future__ import annotations

import argparse
import dataclasses
import time
from pathlib import Path

import numpy as np
import pandas as pd

from affectcore import c3d, cfr, load_model, metrics, storage
from affectcore._checks import Array
from affectcore.actions import Actions
from affectcore.c3d.training import Examples, cut, fit_sequence
from affectcore.model import ASSETS
from affectcore.training.actions import augment

from . import faces, units
from .degrade import degrade

STEPS = 6000
#: The units whose F1 reached 0.65 on the tune actors
SHIPPED = ["AU12", "AU25", "AU26", "AU43"]
Clips = tuple[list[Array], list[Array]]


def clips_of(some: faces.Faces, canonical: cfr.CanonicalFace, degraded: bool = False) -> Clips:
    """Each item's canonical faces, and their labels."""
    patches = (
        degrade(some.patches, np.random.default_rng(0), covers=0)[0] if degraded else some.patches
    )
    pictures, labels = (
        cfr.standardize(canonical.transform(patches, some.points)),
        units.label(some, canonical),
    )
    groups = some.table.groupby(["item", "mirrored"]).indices.values()
    return [pictures[rows] for rows in groups], [labels[rows] for rows in groups]


def scores(detector: c3d.Detector, held: Clips) -> pd.DataFrame:
    chances = np.concatenate([detector.predict(clip) for clip in held[0]])
    columns = zip(np.concatenate(held[1]).T > 0.5, chances.T, detector.thresholds, strict=True)
    rows = [
        (y.mean(), metrics.f1(y, p >= t), metrics.average_precision(y, p)) for y, p, t in columns
    ]
    return pd.DataFrame(rows, list(units.RULES), ["present", "F1", "PR AUC"])


def features_of(detector: c3d.Detector, clips: Clips) -> tuple[Array, Examples]:
    examples = cut(*clips, None, detector.preset)
    batches = np.array_split(np.arange(len(examples.clip)), len(examples.clip) // 16)
    return np.concatenate([detector.features(examples.windows(rows)) for rows in batches]), examples


def embedding_table(training: Clips, held: Clips, work: Path) -> None:
    """The paper's comparison: 1,024 raw features against embeddings of them."""
    wide = dataclasses.replace(c3d.COMPACT, dense=1024, embedding=0)
    base = c3d.fit(
        *training, preset=wide, steps=1200, augment=augment, checkpoint=work / "wide.npz"
    )
    features, examples = features_of(base, training)
    for size in (0, 64, 32, 16, 14, 10, 8, 7):
        sized = dataclasses.replace(base, preset=dataclasses.replace(wide, embedding=size))
        began = time.perf_counter()
        detector = fit_sequence(sized, features, examples)
        seconds, count = time.perf_counter() - began, sum(part.size for part in detector.lstm)
        f1 = scores(detector, held)["F1"][SHIPPED].mean()
        print(f"| {size or 'none'} | {f1:.3f} | {count:,} | {seconds:.1f} s |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, default=Path("build/recipes"))
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--tune", action="store_true")
    parser.add_argument("--table", action="store_true", help="only compare sizes of embedding")
    options = parser.parse_args()
    canonical = load_model().features.canonical
    sets = {name: faces.tracked(options.data, name, options.work) for name in faces.SETS}

    actors = sets["javanese"].where("not mirrored")
    if options.tune:
        actors, unseen = actors.where("split == 'train'"), actors.where("split == 'tune'")
    else:
        unseen = faces.tracked(options.data, "javanese", options.work, test=True).where(
            "not mirrored"
        )
    stills = sets["ferplus"].where("split == 'train' and confidence > 0.9")[::9]
    parts = [
        clips_of(actors, canonical),
        *(clips_of(s, canonical, True) for s in (sets["london"], stills)),
    ]
    training = [c for part in parts for c in part[0]], [y for part in parts for y in part[1]]
    held, path = clips_of(unseen, canonical), ASSETS / "actions.detector"
    if options.table:
        return embedding_table(training, held, options.work)

    detector = c3d.fit(
        *training, steps=options.steps, augment=augment, checkpoint=options.work / "c3d.npz"
    )
    # A blink can fall between two windows, so the shipped detector ends one at every frame.
    finer = dataclasses.replace(detector.preset, stride=1, embedding=256)
    detector = dataclasses.replace(detector, preset=finer)
    detector = fit_sequence(detector, *features_of(detector, training))
    table = scores(detector, held)
    print(table.round(3))
    if not options.tune:
        kept = table.index.isin(SHIPPED)
        detector = dataclasses.replace(
            detector,
            convnet=tuple(values.astype(np.float16) for values in detector.convnet),
            lstm=(*detector.lstm[:3], *(values[..., kept] for values in detector.lstm[3:])),
            thresholds=detector.thresholds[kept],
        )
        storage.save(Actions(tuple(table.index[kept]), detector, canonical), path)


if __name__ == "__main__":
    main()
