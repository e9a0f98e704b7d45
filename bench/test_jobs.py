"""Whole jobs, against the fer package; their latency; and their memory on long input."""

import os
import subprocess
import timeit
from functools import partial

import numpy as np
import pandas as pd
import pytest

import affectcore
import clips
import floors
from affectcore.tables import writing
from processes import command, peak_memory

#: fer's own video loop also draws and saves frames. This one only analyses.
FER = """
import sys, time, cv2
from fer.fer import FER
detector, video, count = FER(), cv2.VideoCapture(sys.argv[1]), 0
detector.detect_emotions(video.read()[1])
start = time.perf_counter()
while count < 300 and (frame := video.read()[1]) is not None:
    count += 1
    detector.detect_emotions(frame)
print((time.perf_counter() - start) / count)
"""


@pytest.mark.parametrize("model", ["default", "curl"])
def test_720p_against_fer(race, data, tmp_path, model):
    if not (python := os.environ.get("FER_PYTHON")):
        pytest.skip("set FER_PYTHON to the python of an environment with fer")
    clip = data / "inputs/one_face_720p.mp4"
    fer = 900 * float(subprocess.check_output([python, "-c", FER, clip]).split()[-1])
    ours = command("analyze", clip, "--model", model, "-o", tmp_path / "rows.csv")
    race(ours, fer=fer, decoding=partial(floors.decode, [clip]))


def test_latency(report, data):
    photo, frames = data / "inputs/smile.jpg", clips.frames(data / "inputs/one_face_720p.mp4")[:300]
    for name, call in {"--help": command("--help"), "one photo": command("analyze", photo)}.items():
        report(f"{name}, whole process: {min(timeit.repeat(call, number=1)):.3f} s")
    stream = affectcore.Stream()
    times = [
        timeit.timeit(partial(stream.push, np.ascontiguousarray(rgb), i / 30), number=1)
        for i, rgb in enumerate(frames)
    ]
    report(
        f"Stream.push at 720p: mean {np.mean(times) * 1e3:.1f} ms, "
        f"99% under {np.quantile(times, 0.99) * 1e3:.1f} ms"
    )


def test_training(report, data, tmp_path):
    for state in ("cold", "again"):
        used = peak_memory("train", data / "javanese", "--cache", tmp_path, "-o", tmp_path / "m")
        report(f"train on 168 clips, {state}: {used}")


def test_an_hour_needs_no_more_memory(report, data, tmp_path):
    frames = clips.frames(data / "inputs/upright.mp4")
    for minutes in (3, 60):
        clip = clips.write(tmp_path / "long.mp4", (frames * 450)[: minutes * 1800])
        report(f"{minutes} minutes: {peak_memory('analyze', clip, '-o', tmp_path / 'r.csv')}")


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_ten_million_rows(report, data, tmp_path, suffix):
    path, one = tmp_path / f"rows.{suffix}", affectcore.analyze(data / "inputs/upright.mp4")
    rows = pd.concat([one] * 417, ignore_index=True).assign(
        source="@@", timestamp=lambda t: t.index / 30
    )
    if suffix == "csv":
        writing.save(rows, path)
        header, body = path.read_text().split("\n", 1)
        with path.open("w") as file:
            file.writelines([header + "\n"])
            file.writelines(body.replace("'@@", f"clip{n}") for n in range(100))
    else:
        pd.concat(rows.assign(source=f"clip{n}") for n in range(100)).to_parquet(path)
    reading = timeit.timeit(partial(getattr(pd, f"read_{suffix}"), path), number=1)
    used = peak_memory("summarize", path, "--window", 10, "-o", tmp_path / "summary.csv")
    report(f"summarize 10 million rows of {suffix}: {used}; pandas reads them in {reading:.1f} s")
