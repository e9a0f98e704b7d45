"""Users' own columns, on their way from a manifest or events to rows and summaries."""

import dataclasses

import cv2
import pandas as pd
import pytest

import clips
from affectcore import analyze, load_model, summarize


@pytest.fixture
def manifest(tmp_path):
    """Writes a manifest for the photos a.png and b.png."""
    photo = clips.frames(clips.SAMPLE)[0][..., ::-1]
    for name in "ab":
        cv2.imwrite(str(tmp_path / f"{name}.png"), photo)

    def write(text):
        (tmp_path / "study.csv").write_text(text)
        return tmp_path / "study.csv"

    return write


def test_a_label_does_not_hide_a_models_own_dimension(manifest):
    model = load_model()
    affect = dataclasses.replace(model.affect, dimensions=("pain", "arousal"))
    path = manifest("file,pain,p_value,AU12_c\na.png,7,0.5,yes\nb.png,3,0.25,no")
    rows = analyze(path, model=dataclasses.replace(model, affect=affect))
    assert rows["pain_label"].tolist() == [7, 3] and rows["pain"].abs().max() <= 1
    undeclared = pd.DataFrame(rows.to_dict("list"))
    for summary in (summarize(rows), summarize(undeclared)):
        labels = summary[["pain_label", "p_value_label", "au12_c_label"]]
        assert labels.to_numpy().tolist() == [[7, 0.5, "yes"], [3, 0.25, "no"]]
    assert analyze(path)["pain"].tolist() == [7, 3]


def test_a_label_is_not_taken_for_a_figure(manifest, tmp_path):
    text = "file,latency_seconds,nap_seconds,tracked\na.png,1.5,long,no\nb.png,,,yes"
    rows = analyze(manifest(text), output=tmp_path / "rows.csv")
    for summary in (summarize(rows), summarize(tmp_path / "rows.csv")):
        assert summary.loc[0, ["latency_seconds", "nap_seconds"]].tolist() == [1.5, "long"]
        assert summary.loc[1, ["latency_seconds", "nap_seconds"]].isna().all()
        assert summary["tracked_label"].tolist() == ["no", "yes"]
        assert summary["tracked"].tolist() == [1, 1]


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_numbers_stay_numbers_and_ids_stay_text(manifest, tmp_path, run, suffix):
    path = manifest(
        "file,subject,dose,age,code,card,note\n"
        "a.png,1,-1.5,20,01,12345678901234567,-1+1\n"
        "b.png,2,1e-09,-3,2,1,-2\n"
    )
    (tmp_path / "events.csv").write_text("source,onset,offset,label,shift,take\n*,0,1,x,-0.5,007")
    rows, summary = tmp_path / f"rows{suffix}", tmp_path / f"summary{suffix}"
    assert run("analyze", path, "-o", rows)[0] == 0
    assert run("summarize", rows, "--events", tmp_path / "events.csv", "-o", summary)[0] == 0

    wanted = {
        "subject": ["1", "2"],
        "dose": [-1.5, 1e-9],
        "age": [20, -3],
        "code": ["01", "2"],
        "card": ["12345678901234567", "1"],
        "note": ["-1+1", "-2"],
    }
    tables = [analyze(path), summarize(rows)]
    if suffix == ".parquet":
        tables += [pd.read_parquet(rows), pd.read_parquet(summary)]
        assert tables[-1].loc[0, ["shift", "take"]].tolist() == [-0.5, "007"]
    else:
        for text in (rows.read_text(), summary.read_text()):
            assert "a.png,1,-1.5,20,01,12345678901234567,'-1+1," in text
            assert "b.png,2,1e-09,-3,2,1,-2," in text
        assert ",-0.5,007," in summary.read_text()
    for table in tables:
        assert table[list(wanted)].to_dict("list") == wanted


def test_a_decimal_comma_counts_only_where_commas_separate_nothing(manifest):
    rows = analyze(manifest("file;dose;size\na.png;-1,5;1,000\nb.png;NA;2"))
    assert rows["dose"][0] == -1.5 and pd.isna(rows["dose"][1])
    assert rows["size"].tolist() == ["1,000", "2"]
    assert analyze(manifest('file,items\na.png,"1,2"'))["items"][0] == "1,2"
