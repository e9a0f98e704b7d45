"""Measure a model through `analyze`, on the test splits: the figures of the model card.

python -m recipes.measure MODEL DATA
"""

from __future__ import annotations

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pandas as pd

from affectcore import Stream, analyze, media, metrics
from affectcore._base.checks import Array
from affectcore.evaluation.scores import with_interval
from affectcore.model import Model, load_model

from .faces import CLASSES, ferplus_images, labels
from .heads import DIMENSIONS


def show(name: str, measure: Callable[..., Any], groups: Any, *columns: Any) -> None:
    value, interval = with_interval(
        "", measure, np.asarray(groups), *map(np.asarray, columns)
    ).values()
    print(f"| {name} | {value:.3f} ({interval[0]:.3f}–{interval[1]:.3f}) |", flush=True)


def held(model: Model, rgb: Array, seconds: float = 10) -> dict[str, Any]:
    """The last row for a face that stays still."""
    stream = Stream(model=model, cropped=True)
    return [stream.push(rgb, time) for time in np.arange(0, seconds + 0.1, 0.5).tolist()][-1][0]


def stills(model: Model, data: Path, split: str) -> None:
    table = labels(data, "ferplus").query("split == @split")
    answers = analyze(list(ferplus_images(data)[0][table.index]), model=model, cropped=True)
    truth, answer = table["expression"].to_numpy(str), answers["expression"].to_numpy(str)
    show(f"FER+ accuracy, {len(table):,} images", np.mean, table.index, truth == answer)
    show("FER+ mean recall", metrics.mean_recall, table.index, truth, answer)
    confusion = pd.DataFrame(metrics.confusion(truth, answer, CLASSES), CLASSES, CLASSES)

    table = labels(data, "diffusionfer").query("split == @split")
    pictures = [media.read_picture(data / "diffusionfer" / f)[..., ::-1] for f in table["file"]]
    rows = analyze(pictures, model=model, cropped=True)
    later = pd.DataFrame([held(model, rgb) for rgb in pictures])
    for name in DIMENSIONS:
        show(f"DiffusionFER CCC, {name}", metrics.ccc, table.index, table[name], rows[name])
        for kind, own in {"stills": rows, "held 10 s": later}.items():
            band = table[name], own[name], own[f"{name}_sd"]
            show(f"Ratings in the 90% band, {name}, {kind}", metrics.coverage, table.index, *band)
    print(confusion.to_string())


def portraits(model: Model, data: Path, split: str) -> None:
    table = labels(data, "london").query(
        "split == 'test'" if split == "test" else "split == 'train'"
    )
    photos = [media.read_picture(data / "london" / name)[..., ::-1] for name in table["file"]]
    rows = analyze(photos, model=model, max_faces=1)
    show(
        "London accuracy",
        np.mean,
        table["subject"],
        rows["expression"].array == table["expression"].array,
    )
    changes: dict[str, Any] = {
        "mirrored": np.fliplr,
        "half size": cv2.pyrDown,
        "half brightness": lambda x: x // 2,
    }
    for name, change in changes.items():
        moved = analyze(map(change, photos), model=model, max_faces=1)["valence"] - rows["valence"]
        show(f"Valence moves, {name}", np.mean, table["subject"], moved.abs())

    delays = []
    for _, pair in table.reset_index().groupby("subject"):
        happy, calm = (photos[i] for i in pair.sort_values("expression").index)
        stream = Stream(model=model)
        trace = [stream.push(calm if i < 5 else happy, i / 30)[0]["valence"] for i in range(50)]
        delays.append(
            (np.argmax((np.array(trace[5:]) - trace[4]) / (trace[-1] - trace[4]) >= 0.8) + 1) / 30
        )
    show("Seconds to follow 80% of a sudden smile", np.mean, range(len(delays)), delays)


def clips(model: Model, data: Path, split: str) -> None:
    table = labels(data, "javanese").query("split == @split")
    table = table.assign(path=[str(data / "javanese" / name) for name in table["file"]])
    run = partial(analyze, model=model, max_faces=1)
    classes = sorted(set(table["expression"]))

    def answer(rows: pd.DataFrame) -> str:
        return classes[int(np.argmax([rows[f"p_{name}"].mean() for name in classes]))]

    results = []
    for number, (path, subject, expression) in enumerate(
        table[["path", "subject", "expression"]].to_numpy()
    ):
        calm = table[
            (table["subject"] == subject) & (table["neutral"] == 1) & (table["path"] != path)
        ]
        rows, sparse = run(path), run(path, fps=10).set_index("frame")
        frames = [frame.pixels[..., ::-1] for frame in media.Video(Path(path)).frames()]
        single = run(frames)["valence"].diff().abs().mean()
        results.append(
            (
                answer(rows) == expression,
                answer(run(path, baseline=calm["path"].iloc[number % 3])) == expression,
                rows["valence"].diff().abs().mean() / single,
                (sparse["valence"] - rows.set_index("frame")["valence"]).abs().mean(),
                rows["speaking"].mean(),
            )
        )
    names = (
        f"Javanese accuracy, {len(table)} clips",
        "The same, with a neutral clip as baseline",
        "Jitter, as a share of that of single frames",
        "Valence at 10 against 30 frames/s",
        "Frames of speech clips marked speaking",
    )
    for name, values in zip(names, np.array(results, float).T, strict=True):
        show(name, np.mean, table.index, values)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["test", "tune"], default="test")
    options = parser.parse_args()
    for part in (stills, portraits, clips):
        part(load_model(options.model), options.data, options.split)


if __name__ == "__main__":
    main()
