"""What each part is worth, on the test splits.

python -m recipes.ablation DATA
"""

from __future__ import annotations

import argparse
import dataclasses
from pathlib import Path

import numpy as np

from affectcore import analyze, cfr, load_model, metrics
from affectcore._base.checks import Array
from affectcore.model.features import Features
from affectcore.training import features as learned

from . import faces, heads
from .measure import show


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class PlainCrop(cfr.CanonicalFace):
    """Only moves, turns and scales the face."""

    def geometry(self, landmarks: Array) -> cfr.Geometry:  # type: ignore[override]
        flat = cfr.align(landmarks[..., :2], self.neutral.neutral_mean[:, :2], self.rigid)[0]
        return super().geometry(landmarks)._replace(target=flat * self.scale + self.offset)


def features_table(data: Path, work: Path) -> None:
    known = faces.tracked(data, "ferplus", work).where("not mirrored")
    test = faces.tracked(data, "ferplus", work, test=True).where("not mirrored")
    some, full = known.where("split == 'train'")[::5], load_model("curl").features
    texture = dataclasses.replace(full, shape=())
    first, *rest = full.network.layers
    noise = np.random.default_rng(0).standard_normal(np.asarray(first.weights).shape)
    random = dataclasses.replace(
        full.network, layers=(dataclasses.replace(first, weights=noise), *rest)
    )
    plain = learned.fit(
        learned.Learned.CURL, PlainCrop(**full.canonical.state()), some.patches, some.points
    )
    variants: dict[str, Features] = {
        "The paper's network": learned.fit(
            learned.Learned.PAPER, full.canonical, some.patches, some.points
        ),
        "CFR pixels": learned.fit(
            learned.Learned.PIXELS, full.canonical, some.patches, some.points
        ),
        "CURL filters, without CFR": dataclasses.replace(plain, shape=()),
        "Random filters, with CFR": dataclasses.replace(texture, network=random),
        "CURL filters, with CFR": texture,
    }
    for name, features in variants.items():
        x = features(known.patches, known.points)
        head = heads.fit_expressions(x, known, x[0]).head
        answers = np.take(faces.CLASSES, head(features(test.patches, test.points)).argmax(1))
        show(name, np.mean, test.column("item"), answers == test.column("expression"))


def filters_table(data: Path, work: Path) -> None:
    deep = load_model()
    sets = {name: faces.tracked(data, name, work) for name in faces.SETS}
    models = {"Linear filter": heads.fit(deep.features, sets, hidden=0), "Deep filter": deep}
    stills = faces.labels(data, "diffusionfer").query("split == 'test'")
    clips = faces.labels(data, "javanese").query("split == 'test'")
    truth = stills[list(heads.DIMENSIONS)]

    assert deep.affect
    rated, spoken = (
        faces.tracked(data, name, work, test=True).where("not mirrored")
        for name in ("diffusionfer", "javanese")
    )
    direct, frames = (deep.affect.head(deep.features(f.patches, f.points)) for f in (rated, spoken))
    steps = np.abs(np.diff(frames[:, 0]))[np.diff(spoken.column("item")) == 0]
    print(f"| No filter | {metrics.ccc(truth, direct).round(3)} | {steps.mean():.4f} |")
    for name, model in models.items():
        rows = analyze(
            [data / "diffusionfer" / f for f in stills["file"]], model=model, cropped=True
        )
        traces = analyze([data / "javanese" / f for f in clips["file"]], model=model)
        jitter = traces.groupby("source")["valence"].diff().abs().mean()
        print(f"| {name} | {metrics.ccc(truth, rows[truth.columns]).round(3)} | {jitter:.4f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, default=Path("build/recipes"))
    options = parser.parse_args()
    features_table(options.data, options.work)
    filters_table(options.data, options.work)


if __name__ == "__main__":
    main()
