import io

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from affectcore import InputError, summarize
from affectcore.tables import reading, writing

EVENTS = pd.DataFrame(
    [("a", 0.25, 2.0, "x"), ("a", 1.0, 3.333, "y"), ("a", 4.1, 4.9, "gap"), ("b.mp4", 1, 2, "x")],
    columns=["source", "onset", "offset", "label"],
)


def recording(source, seed, faces=2):
    """Uneven frames on a grid of milliseconds, with no face from 4 to 5 seconds."""
    random, rows = np.random.default_rng(seed), []
    for time in np.cumsum([0, *random.integers(20, 90, 150)]) / 1000:
        seen = [face for face in range(faces) if random.random() < 0.9 and not 4 < time < 5]
        rows += [
            {
                "source": source,
                "group": source.upper(),
                "timestamp": time,
                "face_id": face,
                "success": int(face is not None),
                **({} if face is None else measurement(random)),
            }
            for face in seen or [None]
        ]
    return pd.DataFrame(rows)


def measurement(random):
    valence, arousal, quality = random.uniform([-1, -1, 0], 1).round(4)
    states = {"speaking": random.integers(2), "expression": random.choice(["neutral", "fear"])}
    return {"valence": valence, "arousal": arousal, "quality": quality, **states}


ROWS = pd.concat([recording("study/a.mp4", 0), recording("study/b.mp4", 1, 1)], ignore_index=True)


def each_millisecond(source, face, start, end):
    """The row that is current at each millisecond: an independent way to weight by time."""
    own = ROWS[ROWS["source"] == source]
    frames = own["timestamp"].unique()
    ticks = np.arange(round(start * 1000), round(end * 1000)) / 1000 + 5e-4
    current = frames[np.searchsorted(frames, ticks[ticks > 0]) - 1]
    return own[own["face_id"] == face].set_index("timestamp").reindex(current)


@pytest.mark.parametrize("chunk", [1, 7, 10_000])
@pytest.mark.parametrize(
    "options",
    [{}, {"window": 1.5}, {"events": EVENTS}, {"events": EVENTS, "window": 0.4, "before": 0.2}],
)
def test_figures_equal_those_of_a_millisecond_grid(options, chunk, monkeypatch):
    monkeypatch.setattr(reading, "_CHUNK", chunk)
    table = summarize(ROWS, min_quality=0.2, skip_speech=True, **options)
    assert set(zip(table["group"], table["face_id"], strict=True)) == {
        ("STUDY/A.MP4", 0), ("STUDY/A.MP4", 1), ("STUDY/B.MP4", 0)
    }  # fmt: skip

    def kept(row, start, end):
        return each_millisecond(row.source, row.face_id, start, end).query(
            "quality >= 0.2 and speaking == 0"
        )

    for row in table.itertuples():
        used, length = kept(row, row.start, row.end), row.end - row.start
        valence = used["valence"]
        seen = each_millisecond(row.source, row.face_id, row.start, row.end)["success"].sum()
        assert_allclose(
            [row.tracked, row.used], np.array([seen, len(used)]) / 1000 / length, atol=1e-6
        )
        assert_allclose(
            [
                row.valence_mean,
                row.valence_std,
                row.valence_min,
                abs(row.valence_peak),
                row.arousal_max,
            ],
            [
                valence.mean(),
                valence.std(ddof=0),
                valence.min(),
                valence.abs().max(),
                used["arousal"].max(),
            ],
            atol=1e-6,
        )
        if len(used):
            assert row.fear_seconds == pytest.approx((used["expression"] == "fear").sum() / 1000)
        if "before" in options:
            earlier = kept(row, row.onset - 0.2, row.onset)["valence"].mean()
            assert_allclose(row.valence_change, valence.mean() - earlier, atol=1e-6)


def test_an_untracked_event_is_an_empty_row():
    gap = summarize(ROWS, events=EVENTS).query("label == 'gap'")
    assert len(gap) == 2 and (gap["tracked"] == 0).all() and gap["valence_mean"].isna().all().all()
    (row,) = summarize(ROWS.query("success == 0 and group == 'STUDY/A.MP4'")).itertuples()
    assert row.tracked == 0 and pd.isna(row.face_id)


@pytest.mark.parametrize("name", ["rows.csv", "rows.parquet"])
def test_the_command_reads_saved_rows_and_a_spreadsheets_events(tmp_path, run, name):
    writing.save(ROWS, tmp_path / name)
    shifted = EVENTS.assign(onset=EVENTS["onset"] + 10, offset=EVENTS["offset"] + 10)
    shifted["Clock offset"] = [-10, None, None, -10]
    text = "Stimuli\n\n" + shifted.rename(columns=str.title).to_csv(
        sep=";", decimal=",", index=False
    )
    (tmp_path / "events.csv").write_text(text, "utf-8-sig")
    status, out, _ = run("summarize", tmp_path / name, "--events", tmp_path / "events.csv")
    table, expected = pd.read_csv(io.StringIO(out)), summarize(ROWS, events=EVENTS)
    assert status == 0 and table["label"].tolist() == expected["label"].tolist()
    assert_allclose(table["valence_mean"], expected["valence_mean"], atol=1e-6)


def test_bids_events_go_to_the_recording_of_their_name(tmp_path):
    rows = pd.concat([recording(f"sub-{n}_task-ad_video.mp4", n, 1) for n in (1, 10)])
    for n in (1, 10):
        (tmp_path / f"sub-{n}_task-ad_events.tsv").write_text(
            f"onset\tduration\ttrial_type\n1\t2\tad{n}\n"
        )
    table = summarize(rows, events=sorted(tmp_path.iterdir()))
    assert table[["label", "end"]].to_numpy().tolist() == [["ad1", 3], ["ad10", 3]]


@pytest.mark.parametrize(
    ("rows", "events", "message"),
    [
        (ROWS, EVENTS.replace("b.mp4", "c.mp4"), "c.mp4 match no recording"),
        (ROWS.replace("study/b.mp4", "other/a.mp4"), EVENTS[:1], "match both"),
        (ROWS, EVENTS.drop(columns="source"), "which recording"),
        (ROWS, EVENTS.assign(onset=1000, offset=2000), "in seconds"),
        (ROWS, EVENTS.assign(offset=0), "line 2: the event ends before"),
        (pd.concat([ROWS, ROWS]), None, "two rows for one face"),
        (ROWS.drop(columns="timestamp"), None, "no timestamp column"),
    ],
)
def test_mistakes_are_named(rows, events, message):
    with pytest.raises(InputError, match=message):
        summarize(rows, events=events)
