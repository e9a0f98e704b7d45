"""What training says of doubtful labels, and what it leaves behind."""

import cv2
import numpy as np
import pandas as pd
import pytest

import clips
from affectcore import InputError, evaluate, train
from affectcore.training import cache, filters
from affectcore.training.goal import read_goal


def test_estimates_that_say_nothing_are_warned_of():
    ratings, estimates = np.random.default_rng(0).uniform(-1, 1, (2, 60, 1))
    with pytest.warns(UserWarning, match="agree too little"):
        filters.from_stills(ratings, estimates, np.ones(60), np.array([[-1.0, 1]]), None, 0)


def test_a_trace_of_a_unit_is_not_its_presence():
    table = pd.DataFrame({"file": ["a", "b"], "AU4": [0, 1], "AU12": [1, 3], "AU43": [0, 1]})
    with pytest.warns(UserWarning, match="AU4 is never present"):
        labels = read_goal(table, None, "actions", None, None).labels
    assert labels[["AU4", "AU12", "AU43"]].to_numpy().tolist() == [[0, 0, 0], [0, 1, 1]]
    binary = read_goal(table.drop(columns="AU12"), None, "actions", None, None)
    assert binary.labels["AU4"].tolist() == [0, 1]


def test_the_cache_key_follows_the_decoders_and_the_kernels(monkeypatch):
    keys = {cache.tracker_digest()}
    for change in [
        (cache.importlib.metadata, "version", lambda name: "0"),
        (cv2, "__version__", "0"),
        (cache._core, "__file__", __file__),
    ]:
        monkeypatch.setattr(*change)
        keys.add(cache.tracker_digest.__wrapped__())
    assert len(keys) == 4


@pytest.mark.parametrize(
    "times",
    [
        {"timestamp": np.arange(6) * 100},
        {"time": np.arange(6) * 100},
        {"onset": np.arange(6) * 100, "offset": np.arange(1, 7) * 100},
    ],
)
def test_labels_in_milliseconds_are_refused(times, tmp_path):
    clip = clips.write(tmp_path / "a.mp4", clips.frames(clips.SAMPLE)[:6], fps=10)
    labels = pd.DataFrame({"file": str(clip), "valence": np.linspace(0, 1, 6), **times})
    with pytest.raises(InputError, match=r"lasts 0.6 seconds.*not in milliseconds"):
        train(labels)


def test_folds_of_one_subject_say_what_to_do():
    labels = pd.DataFrame({"file": ["a", "b"], "subject": "s", "expression": ["fear", "anger"]})
    with pytest.raises(ValueError, match="one subject, and folds need two"):
        evaluate(labels, folds=2)
