"""Whole jobs, against the fer package and against their own floors."""

import os
import subprocess
import sys
import time
import timeit
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
import pytest

import affectcore
import clips
from affectcore import media, tables
from affectcore.tracking.networks import shipped

COMMAND = [Path(sys.executable).with_name("affectcore")]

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


def command(*arguments):
    return partial(
        subprocess.run, [*COMMAND, *map(str, arguments)], check=True, capture_output=True
    )


def peak_memory(*arguments):
    """Seconds and megabytes. A small parent starts it, since a child inherits the peak."""
    code = "import resource as r, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    code += "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    start = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", code, *COMMAND, *map(str, arguments)])
    return f"{time.perf_counter() - start:.1f} s, {int(peak.split()[-1]) / 1024:.0f} MB"


def decode(path):
    return sum(1 for _ in media.Video(path, 2).frames())


@pytest.mark.parametrize("model", ["default", "curl"])
def test_720p_against_fer(race, data, tmp_path, model):
    if not (python := os.environ.get("FER_PYTHON")):
        pytest.skip("set FER_PYTHON to the python of an environment with fer")
    clip = data / "inputs/one_face_720p.mp4"
    fer = 900 * float(subprocess.check_output([python, "-c", FER, clip]).split()[-1])
    ours = command("analyze", clip, "--model", model, "-o", tmp_path / "rows.csv")
    race(ours, fer=fer, decoding=partial(decode, clip))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("one_face_720p.mp4", {}),
        ("one_face_720p.mp4", {"smooth": True}),
        ("one_face_720p.mp4", {"fps": 5}),
        ("one_face_720p.mp4", {"actions": True}),
        ("no_face.mp4", {}),
        ("six_faces.mp4", {}),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, dict) else value,
)
def test_analyze(race, data, name, options):
    """The floor is decoding, and the mesh and face networks on two threads."""
    ours = partial(affectcore.analyze, data / "inputs" / name, **options)
    count = max(ours()["success"].sum(), 1)
    crops, faces = np.zeros((count, 192, 192, 3), np.uint8), np.ones((2 * count, 48, 48), "f4")
    network = affectcore.load_model().features.network
    race(
        ours, floor=lambda: (decode(data / "inputs" / name), shipped().mesh(crops), network(faces))
    )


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


def test_many_files(report, data):
    for name, options in {"london": [], "diffusionfer": ["--cropped"], "javanese": []}.items():
        report(f"analyze {name}: {peak_memory('analyze', data / name, *options)}")


def test_training(report, data, tmp_path):
    for state in ("cold", "again"):
        used = peak_memory("train", data / "javanese", "--cache", tmp_path, "-o", tmp_path / "m")
        report(f"train on 168 clips, {state}: {used}")


def test_an_hour_needs_no_more_memory(report, data, tmp_path):
    frames = clips.frames(data / "inputs/upright.mp4")
    for minutes in (3, 60):
        clip = clips.write(tmp_path / "long.mp4", (frames * 450)[: minutes * 1800])
        report(f"{minutes} minutes: {peak_memory('analyze', clip, '-o', tmp_path / 'r.csv')}")


def test_25_faces_and_4k(report, data, tmp_path):
    six = clips.frames(data / "inputs/six_faces.mp4")[:60]
    grid = [cv2.resize(np.tile(frame, (3, 2, 1))[:1350, :1800], (1920, 1080)) for frame in six]
    large = [
        cv2.resize(f, (3840, 2160)) for f in clips.frames(data / "inputs/one_face_720p.mp4")[:60]
    ]
    for name, pictures in {"25 faces at 1080p": grid, "one face at 4K": large}.items():
        clip = clips.write(tmp_path / "clip.mp4", pictures * 3)
        report(f"{name}, 180 frames: {peak_memory('analyze', clip)}")


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_ten_million_rows(report, data, tmp_path, suffix):
    path, one = tmp_path / f"rows.{suffix}", affectcore.analyze(data / "inputs/upright.mp4")
    rows = pd.concat([one] * 417, ignore_index=True).assign(
        source="@@", timestamp=lambda t: t.index / 30
    )
    if suffix == "csv":
        tables.save(rows, path)
        header, body = path.read_text().split("\n", 1)
        with path.open("w") as file:
            file.writelines([header + "\n"])
            file.writelines(body.replace("'@@", f"clip{n}") for n in range(100))
    else:
        pd.concat(rows.assign(source=f"clip{n}") for n in range(100)).to_parquet(path)
    reading = timeit.timeit(partial(getattr(pd, f"read_{suffix}"), path), number=1)
    used = peak_memory("summarize", path, "--window", 10, "-o", tmp_path / "summary.csv")
    report(f"summarize 10 million rows of {suffix}: {used}; pandas reads them in {reading:.1f} s")
