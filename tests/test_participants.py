import matplotlib
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from affectcore import InputError, dictionary, plot, reliability, summarize
from affectcore.tables import writing
from planted import behaving, known, talking

matplotlib.use("agg")
ROWS = behaving(subject="01")


def test_every_role_has_its_figures():
    events = pd.DataFrame({"onset": [1, 8], "offset": [3, 11], "label": ["joke", "yes"]})
    joke, yes = summarize(ROWS, events=events, before=0.5).itertuples()
    assert joke.AU12_r_change > 2 and joke.p_happiness_change == pytest.approx(0.8)
    assert (joke.nod_rate, yes.nod_rate) == pytest.approx((0, 20))
    table = summarize(ROWS)
    (row,) = table.itertuples()
    assert_allclose([row.blink_rate, row.smile_rate, row.nod_rate], 3)
    means = ROWS[["yaw", "gaze_yaw", "AU12_r", "AU12_r"]].mean()
    assert_allclose(
        [row.yaw_mean, row.gaze_yaw_mean, row.AU12_r_mean, row.lower_face_expressivity], means
    )
    assert row.upper_face_expressivity == pytest.approx(
        ROWS.filter(regex="AU._r").to_numpy().mean()
    )
    meanings = dictionary(table).set_index("column")
    assert meanings["unit"]["blink_rate"] == "a minute" and "own" not in "".join(
        meanings["meaning"].str[:8]
    )


def test_rates_are_of_the_time_that_is_used():
    rows = ROWS.assign(speaking=(ROWS["timestamp"] > 25).astype(int))
    (row,) = summarize(rows, skip_speech=True).itertuples()
    assert (row.smile_rate, row.blink_rate) == pytest.approx((2 * 60 / 25, 60 / 25), rel=0.01)


@pytest.mark.parametrize("fps", [15, 30])
def test_an_upturned_head_that_turns_evenly(fps):
    rows = behaving(fps, seconds=20)
    roll = (rows["timestamp"] * 3 + 160 + 180) % 360 - 180
    (row,) = summarize(rows.assign(yaw=4 * rows["timestamp"], pitch=0.0, roll=roll)).itertuples()
    assert (row.head_speed_mean, row.roll_mean) == pytest.approx((5, 190), rel=0.01)


def test_pooling_equals_one_long_recording():
    parts = np.where(ROWS["timestamp"] < 13.5, "short.mp4", "long.mp4")
    rows = ROWS.assign(source=parts, visit=parts, group="=x", face_id=ROWS["timestamp"] // 33.5)
    (row,) = summarize(rows, by="subject").to_dict("records")
    assert (row["subject"], row["group"], row["recordings"]) == (
        "01",
        "=x",
        2,
    ) and "visit" not in row
    whole = summarize(ROWS).loc[0, "tracked":]
    assert_allclose(
        [row[name] for name in whole.index], whole.to_numpy(float), rtol=0.01, atol=1e-9
    )
    assert len(summarize(rows, by=["subject", "visit"])) == 2
    assert summarize(rows, by="subject", window=30)["seconds"].tolist() == pytest.approx([30, 30])


def test_two_people_are_never_pooled():
    one, other = np.zeros(30), np.ones(30)
    visits = [
        talking(one + n, other, source=f"{n}.mp4", subject_client=n, subject_therapist="T")
        for n in (7, 8)
    ]
    table = summarize(pd.concat(visits), by="subject").set_index("subject")
    assert table["valence_mean"].to_dict() == pytest.approx({"7": 7, "8": 8, "T": 1})
    both = talking(one, other, subject="01")
    assert summarize(both, by="subject")["person"].tolist() == ["client", "therapist"]
    with pytest.raises(InputError, match="several faces at once"):
        summarize(both.assign(face_id=[0, 1] * 30).drop(columns="person"), by="subject")
    with pytest.raises(InputError, match="subject column"):
        summarize(talking(one, other), by="subject")


def test_reliability_tells_a_trait_from_noise(run, tmp_path):
    random, times = np.random.default_rng(0), np.tile(np.arange(40.0), 60)
    subjects = np.arange(60).repeat(40)
    noise = random.normal(size=(2, len(times)))
    columns = {"timestamp": times, "valence": noise[0] + subjects / 30, "arousal": noise[1]}
    rows = known(pd.DataFrame({"source": subjects, "subject": subjects, **columns}))
    found = reliability(rows).set_index("column")
    halves = rows.pivot_table("valence", "subject", times // 10 % 2)
    r = halves[0].corr(halves[1])
    assert found.loc["valence_mean"].tolist() == pytest.approx([60, r, 2 * r / (1 + r)])
    assert found["reliability"]["arousal_mean"] < 0.4 < 0.8 < found["reliability"]["valence_mean"]

    writing.save(rows, tmp_path / "rows.csv")
    (tmp_path / "events.csv").write_text("source,onset,offset,label\n*,0,40,all\n")
    options = "--by", "subject", "--reliability", "--events", tmp_path / "events.csv"
    job = "summarize", tmp_path / "rows.csv", *options, "-o", tmp_path / "people.csv"
    assert run(*job, "--plot", tmp_path / "people.png") == run(*job) == (0, "", "")
    saved = pd.read_csv(tmp_path / "people.dictionary.csv", index_col="column")
    assert saved["reliability all"]["valence_mean"] == pytest.approx(2 * r / (1 + r), abs=1e-4)


@pytest.mark.parametrize("by", [None, "subject"])
def test_a_course_shows_n_and_stops_where_few_remain(by):
    rows = pd.concat(behaving(seconds=6, source=f"{n}", subject=f"{n}") for n in range(5))
    events = pd.DataFrame({"source": list("01234"), "onset": 0, "offset": [2, 3, 4, 4, 6]})
    table = summarize(rows, events=events.assign(label="ad"), window=1, by=by)
    line = plot.onset_locked(table).lines[0]
    assert line.get_label() == "ad (n = 3 to 5)"
    assert line.get_xdata()[np.isfinite(line.get_ydata())].tolist() == [0.5, 1.5, 2.5, 3.5]
    assert np.isfinite(plot.onset_locked(table, min_n=1).lines[0].get_ydata()).all()
