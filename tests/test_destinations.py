"""Tables, folders, overlays and cameras, from Python."""

import json
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
import pytest

import clips
from affectcore import AnalysisError, analyze, media
from affectcore.analysis import batch
from affectcore.analysis.live import Live

FRAMES = clips.frames(clips.SAMPLE)[:5]


@pytest.fixture(autouse=True)
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("study").mkdir()
    clips.write("study/a.mp4", FRAMES)
    clips.write("study/b.mp4", [*FRAMES[:2], 0 * FRAMES[0]])


@pytest.fixture
def analysed(monkeypatch):
    """The names of the sources that go through the pipeline."""
    names, analyse = [], batch.analyse
    monkeypatch.setattr(
        batch, "analyse", lambda source, *rest: names.append(source.name) or analyse(source, *rest)
    )
    return names


def test_a_table_is_what_the_command_writes(run):
    rows = analyze("study", output="python.csv", fps=np.int64(30))
    run("analyze", "study", "-o", "command.csv", "--fps", 30)
    assert len(rows) == 8 and Path("python.csv").read_text() == Path("command.csv").read_text()
    records = [json.loads(Path(f"{name}.csv.json").read_text()) for name in ("python", "command")]
    assert records[0] == records[1]


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_a_folder_resumes_and_still_gives_all_rows(analysed, format):
    manifest = pd.DataFrame(
        {"file": ["study/a.mp4", "study/b.mp4"], "age": [20, 31], "dose": [-1.5, None]}
    )
    first = analyze(manifest, output="rows/", format=format)
    Path(f"rows/b.mp4.{format}").unlink()
    analysed.clear()
    for _ in range(2):
        again = analyze(manifest, output=Path("rows"), format=format)
        pd.testing.assert_frame_equal(again, first, atol=1e-6)
        assert analysed == ["study/b.mp4"]


def test_a_record_that_declares_no_columns_still_counts(analysed):
    analyze("study/a.mp4", output="rows/")
    record = json.loads(Path("rows/a.mp4.csv.json").read_text())
    del record["columns"]
    Path("rows/a.mp4.csv.json").write_text(json.dumps(record))
    assert len(analyze("study/a.mp4", output="rows/")) == 5 and len(analysed) == 1


def test_a_failure_comes_after_the_table_is_written():
    with pytest.raises(AnalysisError) as failed:
        analyze(["gone.mp4", "study/a.mp4"], output="rows.csv")
    assert len(failed.value.rows) == len(pd.read_csv("rows.csv")) == 5


def test_an_overlay():
    rows = analyze("study/a.mp4", overlay="drawn.mp4")
    drawn = [frame.pixels[..., ::-1] for frame in media.Video(Path("drawn.mp4")).frames()]
    assert len(drawn) == len(rows) == 5
    assert (np.abs(drawn[0].astype(int) - FRAMES[0]).max(2) > 80).mean() > 0.01


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("study/a.mp4", {"overlay": "study/a.mp4"}, "would be overwritten"),
        ("study/a.mp4", {"overlay": "study/b.mp4", "baseline": "study/b.mp4"}, "overwritten"),
        ("study", {"overlay": "drawn.mp4"}, "one video"),
        ("study", {"output": "rows.txt"}, ".csv or .parquet"),
        ("study", {"output": "rows/", "format": "doc"}, "format must be one of"),
        (FRAMES[0], {"output": "rows/"}, "cannot take arrays"),
        ("study", {"camera": 0}, "give either"),
    ],
)
def test_a_mistake_is_named_before_any_work(analysed, source, options, message):
    with pytest.raises(ValueError, match=message):
        analyze(source, **options)
    assert not analysed and list(Path().iterdir()) == [Path("study")]


def test_ctrl_c_ends_a_camera_and_keeps_its_rows(monkeypatch):
    class Camera:
        isOpened = release = lambda self: True

        def read(self):
            return True, FRAMES[0][..., ::-1].copy()

    def three_frames(live, frame):
        seen.append(frame)
        if len(seen) > 3:
            raise KeyboardInterrupt
        return rows_of(live, frame)

    seen, rows_of = [], Live.rows
    monkeypatch.setattr(cv2, "VideoCapture", lambda device: Camera())
    monkeypatch.setattr(Live, "rows", three_frames)
    rows = analyze(camera=0, output="live.csv")
    assert rows["success"].tolist() == pd.read_csv("live.csv")["success"].tolist() == [1, 1, 1]
