import dataclasses
import io
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import clips
from affectcore import _core, analyze, model
from affectcore.model import intensities
from clips import NUMBERS, SAMPLE

COMMAND = [sys.executable, "-m", "affectcore"]
FRAMES = clips.frames(SAMPLE)
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


@pytest.fixture(autouse=True)
def study(tmp_path, monkeypatch):
    """A working directory with two recordings of one name, and a photo."""
    monkeypatch.chdir(tmp_path)
    for folder in ("study/a", "study/b"):
        Path(folder).mkdir(parents=True)
        clips.write(f"{folder}/clip.mp4", FRAMES[:5])
    cv2.imwrite("study/a/clip.png", FRAMES[0][..., ::-1])


def test_csv_and_parquet_hold_what_python_gives(run):
    cv2.imwrite("study/blank.png", np.zeros((50, 50), np.uint8))
    expected = analyze("study")
    status, out, err = run("analyze", "study")
    assert status == 0 and "no face was found in study/blank.png" in err
    assert run("analyze", "study", "-o", "rows.parquet", "--fps", 30)[0] == 0
    for rows in (pd.read_csv(io.StringIO(out)), pd.read_parquet("rows.parquet")):
        assert (
            list(rows) == list(expected) and rows["source"].tolist() == expected["source"].tolist()
        )
        assert_allclose(rows[NUMBERS], expected[NUMBERS], atol=1e-6)
        assert rows["face_id"].isna().tolist() == expected["face_id"].isna().tolist()
    record = json.loads(Path("rows.parquet.json").read_text())
    assert record["model"]["name"] == "default" and record["fps"] == 30


def test_a_folder_mirrors_the_inputs_and_a_rerun_redoes_only_what_changed(run):
    assert "3 analysed" in run("analyze", "study", "-o", "out/")[2]
    tables = sorted(path.as_posix() for path in Path("out").rglob("*.csv"))
    assert tables == ["out/a/clip.mp4.csv", "out/a/clip.png.csv", "out/b/clip.mp4.csv"]
    assert "0 analysed, 3 already finished" in run("analyze", "study", "-o", "out")[2]
    clips.write("study/a/clip.mp4", FRAMES[:7])
    Path(tables[2]).write_text("cut")
    assert "2 analysed, 1 already finished" in run("analyze", "study", "-o", "out/")[2]
    assert len(pd.read_csv(tables[0])) == 7
    assert "3 analysed" in run("analyze", "study", "-o", "out/", "--model", "curl")[2]


def test_a_bad_file_fails_the_job_but_not_the_others(run):
    Path("study/a/bad.mp4").write_text("no video")
    status, _, err = run("analyze", "study", "-o", "out/")
    assert status == 1 and "bad.mp4 is damaged" in err and "3 analysed" in err
    assert len(list(Path("out").rglob("*.csv"))) == 3


def test_another_files_table_is_not_overwritten(run):
    run("analyze", "study/a/clip.mp4", "-o", "out/")
    status, _, err = run("analyze", "study/b/clip.mp4", "-o", "out/")
    assert status == 1 and "rows of another file" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.mp4", "-o", "new.csv"], "gone.mp4 does not exist"),
        (["study/a/clip.mp4", "-o", "study/a/../a/clip.mp4"], "would be overwritten"),
        (["study", "-o", "rows.doc"], ".csv or .parquet"),
        (["study", "-o", "nowhere/rows.csv"], "nowhere/rows.csv: No such file"),
        (["study", "--model", "old.csv"], "not an affectcore model"),
        (["study", "--fps", "-1"], "fps must be"),
        ([], "give either"),
    ],
)
def test_a_mistake_gets_one_sentence_and_loses_nothing(run, arguments, message):
    Path("old.csv").write_text("old")
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    status, out, err = run("analyze", *arguments)
    assert (status, out) == (1, "") and message in err and err.count("\n") == 1
    assert before == {path: path.read_bytes() for path in Path().rglob("*.*")}


def test_names_stay_text(run):
    shutil.copy("study/a/clip.png", name := '=1+1, "é".png')
    assert pd.read_csv(io.StringIO(run("analyze", name)[1]))["source"][0] == "'" + name


def test_info(run):
    status, out, _ = run("info")
    assert status == 0 and _core.SIMD_LEVEL in out and "model curl" in out


@posix
def test_a_closed_pipe_ends_quietly():
    job = subprocess.Popen([*COMMAND, "analyze", SAMPLE], stdout=-1, stderr=-1)
    job.stdout.close()
    assert job.communicate()[1] == b"" and job.returncode == 0


@posix
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_stopped_job_leaves_no_table(how):
    job = subprocess.Popen([*COMMAND, "analyze", *[SAMPLE] * 200, "-o", "rows.csv"], stderr=-1)
    while not any(path.stat().st_size for path in Path().glob("*.partial")):
        assert job.poll() is None
        time.sleep(0.02)
    job.send_signal(getattr(signal, how))
    assert job.communicate()[1] == b"" and job.returncode != 0
    assert not list(Path().glob("*.csv")) and not list(Path().glob("*.json"))


@posix
@pytest.mark.parametrize("name", ["rows.csv", "rows.parquet"])
def test_a_full_disk_leaves_no_table(name):
    limited = ["sh", "-c", 'ulimit -f 8; exec "$@"', "sh", *COMMAND]
    job = subprocess.run([*limited, "analyze", SAMPLE, "-o", name], capture_output=True, text=True)
    assert job.returncode == 1 and job.stderr.count("\n") == 1
    assert list(Path().iterdir()) == [Path("study")]


def test_corrupted_media_never_crashes():
    random = np.random.default_rng(0)
    cv2.imwrite("study/a/clip.jpg", FRAMES[0])
    Path("damaged").mkdir()
    for path in sorted(Path("study/a").iterdir()):
        for n in range(15):
            content = np.fromfile(path, np.uint8)
            places = random.integers(len(content) if n % 3 else 200, size=1 + 4 * n)
            content[places] = random.integers(256, size=len(places))
            content[: None if n % 4 else len(content) // 2].tofile(f"damaged/{n}{path.suffix}")
    job = subprocess.run([*COMMAND, "analyze", "damaged"], capture_output=True, timeout=300)
    assert job.returncode == 1 and b"Traceback" not in job.stderr
    assert b"analysed" in job.stderr.splitlines()[-1]


def test_a_camera_drops_the_frames_that_it_has_no_time_for(run, monkeypatch):
    class Camera:
        frames = iter(FRAMES * 3)
        isOpened = release = lambda self: True

        def read(self):
            frame = next(self.frames, None)
            return frame is not None, frame if frame is None else frame[..., ::-1].copy()

    monkeypatch.setattr(cv2, "VideoCapture", lambda device: Camera())
    status, out, err = run("analyze", "--camera", 0)
    rows = pd.read_csv(io.StringIO(out))
    assert rows["frame"].iloc[-1] == 269 and len(rows) < 270 and rows["success"].any()
    assert status == 1 and "stopped giving pictures" in err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf8(tmp_path):
    clip = shutil.copy(clips.SAMPLE, tmp_path / os.fsdecode(b"caf\xe9.mp4"))
    command = [sys.executable, "-m", "affectcore", "analyze", clip]
    rows = subprocess.run(command, capture_output=True, check=True).stdout
    assert rows.count(b"happiness") > 30
    subprocess.run([*command, "--overlay", f"{clip}.avi"], capture_output=True, check=True)
    assert len(clips.frames(f"{clip}.avi")) == len(clips.frames(clip))


def test_another_detector_of_units_makes_tables_unfinished(run, tmp_path, monkeypatch):
    job = "analyze", SAMPLE, "--actions", "--model=curl", "--end", 0.2, "-o", f"{tmp_path}/"
    run(*job)
    assert "1 already finished" in run(*job)[2]
    default = model.load_model()
    renamed = dataclasses.replace(default.units, names=("AU3", *default.units.names[1:]))
    other = dataclasses.replace(default, units=renamed)
    monkeypatch.setattr(intensities, "load_model", lambda: other)
    run(*job)
    assert "AU3_p" in (tmp_path / "astronaut.mp4.csv").read_text()
