"""Every job, in Python and as a command, against its floor."""

import shutil
from functools import partial

import cv2
import numpy as np
import pandas as pd
import pytest

import affectcore
import clips
import floors
from affectcore.inputs.sources import expand
from affectcore.tables import writing
from processes import command


@pytest.fixture(scope="module")
def inputs(data, tmp_path_factory):
    """Gives the input of a name. Large ones are made from the face data."""
    folder = tmp_path_factory.mktemp("inputs")

    def copies(path, files, count):
        path.mkdir()
        for number in range(count):
            shutil.copy(own := files[number % len(files)], path / f"{number}{own.suffix}")

    def crowd(path):
        six = clips.frames(data / "inputs/six_faces.mp4")[:60]
        grid = [cv2.resize(np.tile(rgb, (3, 2, 1))[:1350, :1800], (1920, 1080)) for rgb in six]
        clips.write(path, grid + grid[::-1] + grid)

    def large(path):
        frames = clips.frames(data / "inputs/one_face_720p.mp4")[:60]
        frames = [cv2.resize(rgb, (3840, 2160)) for rgb in frames]
        clips.write(path, frames + frames[::-1] + frames)

    def short_clips(path):
        seconds = [
            clips.write(folder / clip.name, clips.frames(clip)[15:45])
            for clip in sorted(data.glob("javanese/*.mp4"))[::4]
        ]
        copies(path, seconds, 500)

    makers = {
        "25_faces.mp4": crowd,
        "4k.mp4": large,
        "5000_photos": lambda path: copies(path, sorted(data.glob("london/**/*.jpg")), 5000),
        "500_clips": short_clips,
    }

    def find(name):
        if name not in makers:
            return data / name if (data / name).exists() else data / "inputs" / name
        if not (folder / name).exists():
            makers[name](folder / name)
        return folder / name

    return find


@pytest.fixture(params=["python", "command"])
def versus(request, race):
    """A command's floor also holds the start of Python, with the `libraries` that it needs."""

    def versus(call, arguments, floor, libraries="cv2"):
        if request.param == "command":
            race(command(*arguments), floor=lambda: (floors.start(libraries), floor()))
        else:
            race(call, floor=floor)

    return versus


only_a_command = pytest.mark.parametrize("versus", ["command"], indirect=True)


def flags(options):
    pairs = ((f"--{name}",) if v is True else (f"--{name}", v) for name, v in options.items())
    return [word for pair in pairs for word in pair]


def floor_of(path, job=None, fps=30):
    """Decoding, and the networks' own time. The `job` is by default `analyze`."""
    files = [source.content for source in expand(path)]
    networks = floors.networks(job or partial(affectcore.analyze, path))
    return lambda: (floors.decode(files, 30 // fps), networks())


def name(value):
    return "-".join(value) if isinstance(value, dict) else value


@pytest.mark.parametrize(
    ("input", "options"),
    [
        ("one_face_720p.mp4", {}),
        ("one_face_720p.mp4", {"smooth": True}),
        ("one_face_720p.mp4", {"fps": 5}),
        ("one_face_720p.mp4", {"actions": True}),
        ("upright.mp4", {}),
        ("no_face.mp4", {}),
        ("six_faces.mp4", {}),
        ("25_faces.mp4", {}),
        ("4k.mp4", {}),
        ("5000_photos", {}),
        ("500_clips", {}),
        ("diffusionfer", {"cropped": True}),
    ],
    ids=name,
)
def test_analyze(versus, inputs, tmp_path, input, options):
    path = inputs(input)
    arguments = "analyze", path, *flags(options), "-o", tmp_path / "rows.csv"
    call = partial(affectcore.analyze, path, **options)
    versus(call, arguments, floor_of(path, call, options.get("fps", 30)))


@pytest.mark.parametrize("input", ["upright.mp4", "one_face_720p.mp4", "six_faces.mp4"])
@only_a_command
def test_report(versus, inputs, tmp_path, input):
    arguments = "report", inputs(input), "-o", tmp_path / "page.html"
    versus(None, arguments, floor_of(inputs(input)), "cv2, pandas")


@pytest.mark.parametrize("input", ["upright.mp4", "one_face_720p.mp4", "six_faces.mp4"])
@only_a_command
def test_overlay(versus, inputs, tmp_path, input):
    path, copy, analysis = inputs(input), tmp_path / "copy.mp4", floor_of(inputs(input))
    arguments = "analyze", path, "--overlay", copy, "-o", tmp_path / "rows.csv"
    versus(None, arguments, lambda: (analysis(), floors.encode(copy, path)))


@pytest.mark.parametrize(
    ("job", "input", "options"),
    [
        ("train", "javanese", {}),
        ("train", "diffusionfer", {"cropped": True, "task": "affect"}),
        ("evaluate", "london", {}),
        ("evaluate", "diffusionfer", {"cropped": True}),
        ("evaluate", "javanese", {"folds": 7}),
    ],
    ids=name,
)
def test_labelled(versus, inputs, tmp_path, job, input, options):
    """With no cache. Clips are read at 5 frames a second."""
    path, output = inputs(input), ("-o", tmp_path / "my.model") if job == "train" else ()
    call = partial(getattr(affectcore, job), path, cache=False, **options)
    floor = floor_of(path, call, fps=5)
    arguments = job, path, *flags(options), "--no-cache", *output
    versus(call, arguments, floor, "cv2, pandas, scipy.linalg")


@pytest.mark.parametrize(("sources", "length"), [(1, 240), (500, 240), (10, 100_000)])
def test_summarize(versus, inputs, tmp_path, sources, length):
    one, path = affectcore.analyze(inputs("upright.mp4")), tmp_path / "rows.csv"
    rows = one.iloc[np.arange(length) % len(one)].assign(timestamp=np.arange(length) / 30)
    table = pd.concat(rows.assign(source=f"clip{number}") for number in range(sources))
    writing.save(table, path)
    arguments = "summarize", path, "--window", 10, "-o", tmp_path / "summary.csv"
    call = partial(affectcore.summarize, path, window=10)
    versus(call, arguments, partial(pd.read_csv, path), "pandas")
