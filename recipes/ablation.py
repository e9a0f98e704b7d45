"""What each part is worth, on the test splits.

python -m recipes.ablation DATA
"""

from __future__ import annotations

import argparse
import dataclasses
from pathlib import Path

import numpy as np
import pandas as pd

from affectcore import c3d, cfr, elm, load_model
from affectcore._base.checks import Array
from affectcore.model.features import Features
from affectcore.network import Dense
from affectcore.training import features as learned
from affectcore.training.actions import augment

from . import faces
from .figures import show
from .sets import CLASSES


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class PlainCrop(cfr.CanonicalFace):
    """Only moves, turns and scales the face."""

    def geometry(self, landmarks: Array) -> cfr.Geometry:  # type: ignore[override]
        flat = cfr.align(landmarks[..., :2], self.neutral.neutral_mean[:, :2], self.rigid)[0]
        return super().geometry(landmarks)._replace(target=flat * self.scale + self.offset)


def best_head(x: Array, table: pd.DataFrame, classes: list[str]) -> Dense:
    """Ridge regression on the "train" rows, with its ridge and calibration from the "tune" rows."""
    shares, is_tune = table[classes].to_numpy(float), np.asarray(table["split"] == "tune")
    sums = elm.accumulate(x[~is_tune], shares[~is_tune], origin=x.mean(0))
    # Classes count by their frequency to this power, which trades a little accuracy for recall.
    weights = (shares @ shares.mean(0) ** -0.35)[is_tune]

    def calibrated(ridge: float) -> Dense:
        scores = sums.solve(regularization=ridge)
        return scores.then(elm.calibrate(scores(x[is_tune]), shares[is_tune], weights=weights))

    def surprise(head: Dense) -> float:
        return -weights @ (shares[is_tune] * np.log(elm.softmax(head(x[is_tune])) + 1e-9)).sum(1)

    return min(map(calibrated, (0.003, 0.01, 0.03, 0.1, 0.3, 1.0)), key=surprise)


def features_table(data: Path, work: Path) -> None:
    known = faces.tracked(data, "ferplus", work)
    test = faces.tracked(data, "ferplus", work, test=True)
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
        head = best_head(features(known.patches, known.points), known.table, list(CLASSES))
        answers = np.take(CLASSES, head(features(test.patches, test.points)).argmax(1))
        show(name, np.mean, test.column("item"), answers == test.column("expression"))


def reactions_table(data: Path, work: Path) -> None:
    """The papers' methods, each trained on PEDFE's clips alone."""
    known, test = (faces.tracked(data, "pedfe", work, test=flag) for flag in (False, True))
    six, full = list(CLASSES[1:7]), load_model("curl").features
    truth = test.table.groupby("item")[["subject", "expression"]].first()
    some = known[::12]
    pixels = learned.fit(learned.Learned.PIXELS, full.canonical, some.patches, some.points)
    hidden = elm.random_layer(pixels(some.patches, some.points), 2000)
    variants = {
        "CFR-ELM": dataclasses.replace(
            pixels, network=dataclasses.replace(pixels.network, dense=(hidden,))
        ),
        "CFR-CURL, the paper's network": learned.fit(
            learned.Learned.PAPER, full.canonical, some.patches, some.points
        ),
        "CFR-CURL with the shape, as in `curl`": full,
    }

    def clip_means(features: Features, clips: faces.Faces) -> pd.DataFrame:
        clips = clips[np.flatnonzero(clips.table.groupby("item").cumcount() % 4 == 0)]
        x = pd.DataFrame(features(clips.patches, clips.points))
        return x.groupby(clips.column("item")).mean()

    def score(name: str, answers: Array) -> None:
        show(name, np.mean, truth["subject"], np.take(six, answers) == truth["expression"])

    labelled = known.table.groupby("item")[[*six, "split"]].first()
    for name, features in variants.items():
        head = best_head(clip_means(features, known).to_numpy(), labelled, six)
        score(name, head(clip_means(features, test).to_numpy()).argmax(1))

    def clips_of(clips: faces.Faces) -> list[tuple[Array, Array, Array]]:
        shown = cfr.standardize(full.canonical.transform(clips.patches, clips.points))
        columns = shown, clips.column(*six), clips.column("time")
        groups = clips.table.groupby("item").indices.values()
        return [(columns[0][rows], columns[1][rows], columns[2][rows]) for rows in groups]

    pictures, marks, times = zip(*clips_of(known), strict=True)
    detector = c3d.fit(pictures, marks, timestamps=times, steps=1500, augment=augment)
    means = [detector.predict(x, timestamps=when).mean(0) for x, _, when in clips_of(test)]
    score("C3D-LSTM, compact", np.argmax(means, 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, default=Path("build/recipes"))
    options = parser.parse_args()
    reactions_table(options.data, options.work)
    features_table(options.data, options.work)


if __name__ == "__main__":
    main()
