import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from affectcore import InputError, SkippedWarning, synchrony
from affectcore.tables import writing
from planted import drifting, talking

NAMES = "client", "therapist"


def following(seed, lag, count=1800):
    """Two traces, of which the second follows the first by so many samples."""
    random = np.random.default_rng(seed)
    both = drifting(random, count + 200, 15)
    return both[100:-100], np.roll(both, lag)[100:-100] + 0.5 * drifting(random, count, 15)


@pytest.mark.parametrize(("lag", "leader"), [(14, "client"), (-45, "therapist"), (0, None)])
def test_a_planted_lag_is_recovered_through_gaps(lag, leader):
    one, other = following(0, lag)
    one[300:500] = other[900:950] = np.nan
    (row,) = synchrony(talking(one, other), *NAMES).itertuples()
    assert row.lag == pytest.approx(lag / 30, abs=1e-5) and row.leader == leader and row.p < 0.02
    assert row.r == pytest.approx(pd.Series(one).corr(pd.Series(other).shift(-lag)))
    assert row.tracked == pytest.approx(1550 / 1800)


@pytest.mark.parametrize("memory", [3, 30])
def test_independent_traces_are_seldom_called_synchronous(memory):
    random = np.random.default_rng(memory)
    rows = talking(*(drifting(random, 200 * 150, memory) for _ in NAMES), fps=5)
    table = synchrony(rows, *NAMES, window=30)
    assert len(table) == 200 and 0.01 <= (table["p"] <= 0.05).mean() <= 0.1


def test_two_cameras_with_their_own_clocks_and_rates():
    def camera(values, fps, role, offset, pair):
        times = np.arange(55 * fps) / fps
        valence = np.interp(times - offset, np.arange(1800) / 30, values)
        labels = {"pair": pair, "role": role, "subject": f"{role}{pair}", "clock_offset": offset}
        rows = {"timestamp": times, "face_id": times // 20, "valence": valence}
        return pd.DataFrame({"source": f"{role}{pair}.mp4", **labels, **rows})

    ones, others = zip(following(0, 30), following(1, -15), strict=True)
    cameras = [camera(ones[n], 30, "client", 0, n) for n in (0, 1)]
    cameras += [camera(others[n], 25, "therapist", -3, n) for n in (0, 1)]
    table = synchrony(pd.concat(cameras), *NAMES)
    assert_allclose(table["lag"], [1, -0.5], atol=0.04)
    assert table["leader"].tolist() == ["client0", "therapist1"] and (table["start"] == 3).all()
    assert synchrony(pd.concat(cameras), "therapist0", "client0.mp4")["lag"].tolist() == [-1]
    with pytest.warns(SkippedWarning, match="only one of the two"):
        synchrony(pd.concat(cameras[:3]), *NAMES)
    with pytest.raises(InputError, match="pair column"):
        synchrony(pd.concat(cameras).drop(columns="pair"), *NAMES)


def test_what_all_pairs_share_is_no_synchrony_against_pairs():
    film, random = following(0, 0, 600)[0], np.random.default_rng(1)
    watching = [
        talking(*(film + 0.5 * drifting(random, 600, 5) for _ in NAMES), source=f"{n}.mp4")
        for n in range(11)
    ]
    rows = pd.concat([talking(*[following(5, 0, 600)[0]] * 2), *watching])
    assert (synchrony(rows, *NAMES, max_lag=1)["p"] <= 0.05).all()
    p = synchrony(rows, *NAMES, max_lag=1, against="pairs")["p"]
    assert p[0] <= 0.05 and p[1:].median() > 0.2
    with pytest.raises(InputError, match="at least 11"):
        synchrony(pd.concat(watching[:3]), *NAMES, against="pairs")


def test_a_still_face_gives_no_figures_and_mistakes_are_named():
    rows = talking(np.zeros(100), np.arange(100.0))
    assert synchrony(rows, *NAMES)[["r", "lag", "p"]].isna().all().all()
    for names, options, message in [
        (("ann", "bob"), {}, "which has client, therapist"),
        (("client", "client"), {}, "two people"),
        (NAMES, {"column": "AU99_r"}, "no column of measurements"),
        (NAMES, {"window": 0.1}, "too short"),
        (("talk.mp4", "client"), {}, "several faces"),
    ]:
        with pytest.raises(ValueError, match=message):
            synchrony(rows, *names, **options)


def test_the_command_takes_face_ids(run, tmp_path):
    rows = talking(*following(0, 6))
    rows = rows.assign(face_id=(rows.pop("person") == "therapist").astype(int))
    writing.save(rows, tmp_path / "rows.csv")
    outputs = "-o", tmp_path / "s.csv", "--plot", tmp_path / "s.pdf"
    job = "synchrony", tmp_path / "rows.csv", "--first", 0, "--second", 1, "--window", 20, *outputs
    assert run(*job) == run(*job) == (0, "", "")
    assert pd.read_csv(tmp_path / "s.csv")["lag"].tolist() == [0.2] * 3
