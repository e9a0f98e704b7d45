import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.linear_model import Ridge
from sklearn.metrics import balanced_accuracy_score, confusion_matrix

from affectcore import elm, metrics

RANDOM = np.random.default_rng(0)


@pytest.mark.parametrize("hidden", [0, 37])
def test_readout_is_weighted_ridge_regression(hidden):
    x = RANDOM.standard_normal((5000, 13)) + 100
    y, weights = np.sin(x[:, :3]) + 7, RANDOM.random(5000)
    model = elm.fit(x, y, hidden, regularization=0.05, weights=weights)
    h = model.transform(x).astype(float)
    penalty = 0.05 * weights.sum() * np.cov(h.T, aweights=weights, ddof=0).diagonal().mean()
    expected = Ridge(penalty).fit(h, y, weights).predict(h)
    np.testing.assert_allclose(model.predict(x), expected, atol=2e-4)


def test_sums_add():
    x, y = RANDOM.standard_normal((300, 9)), RANDOM.standard_normal((300, 2))
    parts = elm.accumulate(x[:70], y[:70]) + elm.accumulate(x[70:], y[70:])
    np.testing.assert_allclose(parts.solve()(x), elm.accumulate(x, y).solve()(x), atol=1e-5)


def test_classifier_reads_unseen_digits():
    x, digit = load_digits(return_X_y=True)
    labels = np.array(list("abcdefghij"))[digit]
    model = elm.fit_classifier(x[::2], labels[::2])
    probabilities, right = model.probabilities(x[1::2]), model.predict(x[1::2]) == labels[1::2]
    assert right.mean() > 0.95
    np.testing.assert_allclose(probabilities.sum(1), 1, atol=1e-5)
    assert abs(probabilities.max(1).mean() - right.mean()) < 0.05


def test_bad_input():
    with pytest.raises(ValueError, match="3 rows, 2 targets"):
        elm.fit(np.eye(3), np.eye(2))
    with pytest.raises(ValueError, match="none missing"):
        elm.fit_classifier(np.eye(3), [0, 1, np.nan])
    with pytest.raises(ValueError, match="negative"):
        elm.fit(np.eye(3), np.eye(3), weights=[1, -1, 1])


def test_metrics():
    truth, estimate = RANDOM.integers(4, size=(2, 200))
    assert (metrics.confusion(truth, estimate, range(4)) == confusion_matrix(truth, estimate)).all()
    assert np.isclose(
        metrics.mean_recall(truth, estimate), balanced_accuracy_score(truth, estimate)
    )
    assert np.isclose(metrics.ccc([-1, 1], [0, 2]), 2 / 3)
    assert np.isclose(metrics.rmse([0, 0], [1, 7]), 5)
    assert metrics.coverage([0, 0], [1.6, 1.7], 1) == 0.5


def test_hundreds_of_classes_are_fitted_and_more_are_refused():
    x = np.random.default_rng(0).normal(size=(300, 40))
    assert (elm.fit_classifier(x, np.arange(300), 0).predict(x) == np.arange(300)).mean() > 0.9
    with pytest.raises(ValueError, match="limit is 1,000"):
        elm.fit_classifier(np.zeros((1001, 1)), np.arange(1001))
