"""Rebuild the shipped detector of action units, and print its figures.

    pip download --no-deps mediapipe==0.10.21
    python -m recipes.actions DATA mediapipe-0.10.21-*.whl

With --tune, it trains without those actors, scores them at several thresholds, and ships nothing.
"""

from __future__ import annotations

import argparse
import dataclasses
import time
from pathlib import Path

import numpy as np
import pandas as pd

from affectcore import c3d, cfr, load_model, metrics, storage
from affectcore._base.checks import Array
from affectcore.c3d.examples import cut
from affectcore.c3d.lstm import sigmoid
from affectcore.c3d.training import fit_sequence, window_features
from affectcore.model import ASSETS
from affectcore.model.actions import Actions
from affectcore.training.actions import augment

from . import eyes, faces, units
from .degrade import degrade

STEPS = 6000
#: The units whose F1 reaches 0.65 under --tune, and their thresholds
SHIPPED = {"AU12": 0.5, "AU25": 0.4, "AU26": 0.4, "AU43": 0.4}
#: A blink can fall between two windows, so one ends at every frame.
PRESET = dataclasses.replace(c3d.COMPACT, stride=1, embedding=256)
#: Each clip's pictures, and its labels
Clips = tuple[list[Array], list[Array]]


def shown_shape() -> cfr.CanonicalFace:
    """The canonical face, without its guess at the neutral shape, which hides part of a smile."""
    canonical = load_model().features.canonical
    weights, loadings = canonical.neutral.weights[:, :0], canonical.neutral.loadings[:, :0]
    neutral = dataclasses.replace(canonical.neutral, weights=weights, loadings=loadings)
    return dataclasses.replace(canonical, neutral=neutral)


def disguised(some: faces.Faces, portraits: Array, random: np.random.Generator) -> Array:
    """Each item's shapes with other proportions, so that five actors' own cannot be relied on.

    The actors' video is squeezed sideways, so some are widened, and some stills are squeezed.
    Actors also take on what sets one of the neutral `portraits` apart.
    """
    canonical, groups = shown_shape(), some.table.groupby(["item", "mirrored"])
    shapes, own, count = some.points, groups.ngroup().to_numpy(), groups.ngroups
    acted = some.table["set"][0] == "javanese"
    width = random.choice((1, 4 / 3 if acted else 3 / 4), count, p=(0.6, 0.4))[own]
    shapes = shapes * np.column_stack([width, np.ones_like(width), width**0.5])[:, None]
    if not acted:
        return shapes
    shapes, others = (
        cfr.align(s, canonical.reference, canonical.rigid)[0] for s in (shapes, portraits)
    )
    # A disguise lasts a second, so that there are many.
    stretch = own + count * (groups.cumcount().to_numpy() // 30)
    picked = random.integers(len(others), size=stretch.max() + 1)[stretch]
    return shapes + (others - others.mean(0))[picked]


def clips_of(parts: list[faces.Faces], wheel: Path, portraits: Array | None = None) -> Clips:
    """With `portraits`, the faces are degraded and disguised.

    The labels are the units, and then a softer copy that teaches how far each has moved.
    """
    clips: Clips = [], []
    shown, random = shown_shape(), np.random.default_rng(0)
    for some in parts:
        patches, shapes = some.patches, some.points
        if portraits is not None:
            patches, shapes = (
                degrade(patches, random, covers=0)[0],
                disguised(some, portraits, random),
            )
        pictures = cfr.standardize(shown.draw(patches, some.points, shown.geometry(shapes).target))
        margins = units.margins(some, load_model().features.canonical, eyes.opening(some, wheel))
        labels = sigmoid(np.hstack([margins, margins / 4]))
        for rows in some.table.groupby(["item", "mirrored"]).indices.values():
            clips[0].append(pictures[rows])
            clips[1].append(labels[rows])
    return clips


def scores(detector: c3d.Detector, held: Clips) -> pd.DataFrame:
    chances = np.concatenate([detector.predict(clip) for clip in held[0]])
    rows = {
        unit: {
            "present": truth.mean(),
            "F1": metrics.f1(truth, chance >= SHIPPED.get(unit, 0.5)),
            "PR AUC": metrics.average_precision(truth, chance),
            **{f"at {t}": metrics.f1(truth, chance >= t) for t in (0.2, 0.3, 0.4, 0.5, 0.6)},
        }
        for unit, truth, chance in zip(
            units.RULES, np.concatenate(held[1]).T > 0.5, chances.T, strict=False
        )
    }
    return pd.DataFrame(rows).T


def embedding_table(training: Clips, held: Clips, work: Path) -> None:
    """The paper's comparison: 1,024 raw features against embeddings of them."""
    wide = dataclasses.replace(c3d.COMPACT, dense=1024, embedding=0)
    base = c3d.fit(
        *training, preset=wide, steps=2500, augment=augment, checkpoint=work / "wide.npz"
    )
    examples = cut(*training, None, wide)
    features = window_features(base, examples)
    for size in (0, 64, 32, 16, 14, 10, 8, 7):
        sized = dataclasses.replace(base, preset=dataclasses.replace(wide, embedding=size))
        began = time.perf_counter()
        detector = fit_sequence(sized, features, examples)
        seconds, count = time.perf_counter() - began, sum(part.size for part in detector.lstm)
        f1 = scores(detector, held)["F1"][list(SHIPPED)].mean()
        print(f"| {size or 'none'} | {f1:.3f} | {count:,} | {seconds:.1f} s |", flush=True)


def ship(detector: c3d.Detector) -> None:
    kept = [list(units.RULES).index(unit) for unit in SHIPPED]
    detector = dataclasses.replace(
        detector,
        convnet=tuple(values.astype(np.float16) for values in detector.convnet),
        lstm=(*detector.lstm[:3], *(values[..., kept] for values in detector.lstm[3:])),
        thresholds=np.array(list(SHIPPED.values())),
    )
    storage.save(Actions(tuple(SHIPPED), detector, shown_shape()), ASSETS / "actions.detector")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("wheel", type=Path)
    parser.add_argument("--work", type=Path, default=Path("build/recipes"))
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--tune", nargs="+", default=[], metavar="ACTOR")
    parser.add_argument("--table", action="store_true", help="only compare sizes of embedding")
    options = parser.parse_args()

    def tracked(name: str, test: bool = False) -> faces.Faces:
        return faces.tracked(options.data, name, options.work, test)

    actors, tuning = tracked("javanese"), f"subject in {options.tune}"
    unseen = actors.where(tuning) if options.tune else tracked("javanese", test=True)
    stills = tracked("ferplus").where("split == 'train' and confidence > 0.9 and not mirrored")
    parts = [actors.where(f"not {tuning}"), tracked("london"), stills[::2]]
    training = clips_of(parts, options.wheel, tracked("london").where("neutral == 1").points)
    held = clips_of([unseen.where("not mirrored")], options.wheel)
    if options.table:
        return embedding_table(training, held, options.work)

    checkpoint = options.work / f"c3d{''.join(options.tune)}.npz"
    detector = c3d.fit(
        *training, preset=PRESET, steps=options.steps, augment=augment, checkpoint=checkpoint
    )
    print(scores(detector, held).round(3))
    if not options.tune:
        ship(detector)


if __name__ == "__main__":
    main()
