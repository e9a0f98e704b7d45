"""What the jobs make of damaged, paused and untimed recordings."""

import json
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PIL import Image

import clips
import films
from affectcore import analyze, evaluate, media, plot, summarize
from affectcore.tables import timing

FACE = cv2.resize(next(media.Video(clips.SAMPLE).frames()).pixels, (160, 160))


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def numbered(folder, count):
    Path(folder).mkdir(parents=True)
    for number in range(1, count + 1):
        cv2.imwrite(f"{folder}/f{number}.png", FACE * (number != 10))


def test_a_frame_rate_makes_each_folder_one_recording():
    numbered("study/a", 12)
    numbered("study/b", 2)
    films.write(Path("study/a/a.mp4"), 2)
    rows = analyze("study", frame_rate=10).groupby("source", observed=True)
    assert_allclose(rows["timestamp"].max(), [1.1, 1 / 30, 0.1], atol=1e-4)
    first = rows.get_group(str(Path("study/a")))
    assert first["frame"][first["success"] == 0].tolist() == [9]
    assert analyze("study/b")["source"].nunique() == 2


def test_a_folder_of_frames_gets_a_table_and_an_overlay_and_is_redone_if_one_changes(run):
    numbered("frames", 3)
    job = "analyze", "frames", "--frame-rate", 10, "-o", "out/"
    assert run(*job, "--overlay", "a.mp4") == (0, "", "")
    assert_allclose(pd.read_csv("out/frames.csv")["timestamp"], [0, 0.1, 0.2])
    assert_allclose([frame.time for frame in media.Video(Path("a.mp4")).frames()], [0, 0.1, 0.2])
    assert "1 already finished" in run(*job)[2]
    cv2.imwrite("frames/f2.png", 0 * FACE)
    run(*job)
    assert pd.read_csv("out/frames.csv")["success"].tolist() == [1, 0, 1]


def test_an_assumed_rate_is_told():
    cv2.imwritemulti("a.tif", [FACE] * 3)
    numbered("frames", 2)
    with pytest.warns(UserWarning, match="a.tif and 1 more have no times, so 30 a second"):
        rows = analyze(pd.DataFrame({"file": ["a.tif", "frames"]}))
    assert_allclose(rows["timestamp"], np.array([0, 1, 2, 0, 1]) / 30, atol=1e-4)
    assert_allclose(analyze("a.tif", frame_rate=2)["timestamp"], [0, 0.5, 1])


def test_a_folder_run_reads_every_kind_and_counts_the_rest(run):
    Path("study").mkdir()
    films.write(Path("study/a.vob"), 4).rename("study/a.MOD")
    films.write(Path("study/a.mxf"), 3)
    pages = [Image.fromarray(films.picture(number)) for number in range(2)]
    pages[0].save("study/a.webp", save_all=True, append_images=pages[1:], duration=50)
    for name in ("a.txt", "b.txt", "c.braw", ".hidden"):
        Path("study", name).write_text("other")
    status, _, err = run("analyze", "study", "-o", "rows.csv")
    assert status == 0 and "passed over 3 files" in err and "2 .txt, 1 .braw" in err
    assert pd.read_csv("rows.csv").groupby("source").size().tolist() == [4, 3, 2]


def test_damage_is_in_the_message_the_status_and_the_record(run):
    path = films.write(Path("mjpeg.avi"), 12)
    content, (start, size) = bytearray(path.read_bytes()), films.places(path)[6]
    content[start : start + size] = bytes(size)
    path.write_bytes(content)
    status, _, err = run("analyze", path, "-o", "rows.csv", "--overlay", "a.mp4")
    assert status == 1 and "missing or flawed from 0.20 to 0.23 s" in err
    assert pd.read_csv("rows.csv")["frame"].tolist() == [*range(6), *range(7, 12)]
    (loss,) = json.loads(Path("rows.csv.json").read_text())["losses"]
    assert loss == pytest.approx({"source": "mjpeg.avi", "start": 6 / 30, "end": 7 / 30})
    assert len(films.read(Path("a.mp4"))) == 11


def test_a_pause_is_untracked_and_breaks_a_plot():
    times = np.array([0, 0.1, 0.2, 0.3, 9.6, 9.7, 9.8, 9.9])
    rows = analyze(films.write(Path("a.webm"), times, pictures=[FACE] * 8))
    (whole,) = summarize(rows).itertuples()
    assert (whole.end, whole.tracked) == pytest.approx((10, 0.08))
    assert whole.valence_mean == pytest.approx(rows["valence"].mean(), abs=1e-4)
    windows = summarize(rows, window=2)
    assert windows["valence_max"].isna().tolist() == [False, True, True, True, False]
    figure = pytest.importorskip("matplotlib.figure").Figure()
    line = plot.timeline(rows, ax=figure.subplots()).lines[0]
    assert np.flatnonzero(np.isnan(line.get_ydata())).tolist() == [4]


@pytest.mark.parametrize(
    ("gaps", "lengths"),
    [
        ([0.1, 5, 5, 5], [0.1, 5, 5, 5]),
        ([50, 0.1, 0.1, 0.1], [0.1] * 4),
        ([0.1, 0.1, 0.1, 9, 9, 0.1], [0.1] * 6),
        ([0.03, 0.03, 0.03, 0.5], [0.03, 0.03, 0.03, 0.5]),
    ],
)
def test_a_low_or_uneven_rate_is_no_pause(gaps, lengths):
    assert_allclose(timing.lengths(np.array(gaps)), lengths)


@pytest.mark.filterwarnings("error::affectcore.errors.SkippedWarning")
def test_a_clip_whose_sound_is_longer_is_scored():
    films.write(Path("a.mkv"), 6, pictures=[FACE] * 6, sound=np.zeros(96_000))
    labels = pd.DataFrame({"file": ["a.mkv"], "expression": ["happiness"]})
    assert np.sum(evaluate(labels)["confusion"]) == 1
