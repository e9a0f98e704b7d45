"""The training sets: who is held out, and their tracked faces."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import pandas as pd

from affectcore import media
from affectcore._base.checks import Array
from affectcore.tracking import Face, Tracker, fit_crop

CLASSES = ("neutral", "happiness", "surprise", "sadness", "anger", "disgust", "fear", "contempt")
SETS = ("ferplus", "diffusionfer", "london", "javanese")
ACTORS = {"03": "tune", "05": "tune", "06": "test", "07": "test"}


@functools.cache
def ferplus_images(data: Path) -> tuple[Array, Array, Array]:
    """Pictures, their ten columns of votes, and whether each is from the validation file."""
    files = [dict(np.load(path)) for path in sorted((data / "ferplus").glob("*.npz"))]
    images, votes = (np.concatenate([file[key] for file in files]) for key in ("images", "votes"))
    return images, votes, np.arange(len(images)) >= len(images) - len(files[-1]["images"])


def labels(data: Path, name: str) -> pd.DataFrame:
    """One row an item, indexed by its number in the set, with the `split` that it belongs to.

    Networks learn from "train". Settings are chosen, and error bars calibrated, on "tune". Nothing
    is fitted to or chosen by "test". `CLASSES` are columns of shares that sum to 1.
    """
    random = np.random.default_rng(0)
    if name == "ferplus":
        _, votes, validation = ferplus_images(data)
        table = pd.DataFrame(votes[:, :8] / votes[:, :8].sum(1, keepdims=True).clip(1))
        table.columns = pd.Index(CLASSES)
        table["expression"] = np.array(CLASSES)[votes[:, :8].argmax(1)]
        tune = random.random(len(table)) < 0.05
        table["split"] = np.select([validation, tune], ["test", "tune"], "train")
        return table[votes.argmax(1) < 8]

    table = pd.read_csv(data / name / "labels.csv", dtype={"subject": str})
    for expression in CLASSES:
        table[expression] = (table["expression"] == expression).astype(float)
    if name == "diffusionfer":
        share = random.permutation(len(table)) / len(table)
        table["split"] = np.select([share < 0.2, share < 0.4], ["test", "tune"], "train")
    elif name == "javanese":
        table["split"] = table["subject"].map(ACTORS).fillna("train")
    else:
        held_out = sorted(set(table["subject"]))[::3]
        table["split"] = np.where(table["subject"].isin(held_out), "test", "train")
    return table


@dataclass(frozen=True)
class Faces:
    """Tracked faces. `table` has a row for each: its `item`, that item's labels, and the rest."""

    table: pd.DataFrame
    patches: Array
    points: Array

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, rows: Array | slice) -> Faces:
        table = self.table.iloc[rows].reset_index(drop=True)
        return Faces(table, self.patches[rows], self.points[rows])

    def where(self, condition: str) -> Faces:
        """The faces whose rows meet a pandas query."""
        return self[np.asarray(self.table.eval(condition))]

    def column(self, *names: str) -> Array:
        """One column as a vector, or several as a matrix."""
        return self.table[list(names) if len(names) > 1 else names[0]].to_numpy()


def join(*parts: Faces) -> Faces:
    """The faces of all `parts`, in order."""
    return Faces(
        pd.concat([part.table for part in parts], ignore_index=True),
        np.concatenate([part.patches for part in parts]),
        np.concatenate([part.points for part in parts]),
    )


def tracked(data: Path, name: str, work: Path, test: bool = False) -> Faces:
    """A set's faces outside or in its test split, each also in mirror image. Cached in `work`."""
    table = labels(data, name).query("(split == 'test') == @test")
    cache = work / f"{name}{'-test' * test}.npz"
    if not cache.exists():
        files = table.get("file", [""] * len(table))
        with ProcessPoolExecutor() as pool:
            track = functools.partial(_track, data, name)
            rows = [
                row for item in pool.map(track, table.index, files, chunksize=8) for row in item
            ]
        facts, patches, points = map(np.array, zip(*rows, strict=True))
        work.mkdir(parents=True, exist_ok=True)
        np.savez(cache, facts=facts, patches=patches, points=points)
    stored = np.load(cache)
    found = pd.DataFrame(
        stored["facts"], columns=["item", "mirrored", "time", "confidence", "side"]
    )
    found = found.astype({"item": int, "mirrored": bool}).assign(set=name)
    return Faces(found.join(table, on="item"), stored["patches"], stored["points"])


def _track(data: Path, name: str, item: int, file: str) -> list[tuple[Array, Array, Array]]:
    cv2.setNumThreads(0)
    if name == "javanese":
        frames = list(media.Video(data / name / file).frames())
    elif name == "ferplus":
        frames = [media.Frame(0, 0, media.from_array(ferplus_images(data)[0][item]))]
    else:
        frames = [media.Frame(0, 0, media.read_picture(data / name / file))]

    def faces(mirrored: bool) -> Iterator[tuple[float, Face]]:
        tracker = Tracker()
        for _, time, pixels in frames:
            image = cv2.flip(pixels, 1) if mirrored else pixels
            if name in ("ferplus", "diffusionfer"):
                yield time, fit_crop(image)
            elif found := tracker.update(image, time):
                yield time, max(found.values(), key=lambda face: face.region.side)

    return [
        (
            np.array([item, mirrored, time, face.confidence, max(face.box[2:])]),
            face.patch,
            face.points,
        )
        for mirrored in (False, True)
        for time, face in faces(mirrored)
    ]
