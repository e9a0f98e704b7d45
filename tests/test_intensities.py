"""Learning and scoring the intensities of action units."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

from affectcore import metrics

#: Shrout and Fleiss (1979), table 2: six targets by four judges, whose ICC(3,1) is 0.71
JUDGED = np.array(
    [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]
)


def icc_by_anova(ratings):
    targets, judges = ratings.shape
    between = judges * ratings.mean(1).var(ddof=1)
    residuals = ratings - ratings.mean(0) - ratings.mean(1, keepdims=True) + ratings.mean()
    error = np.square(residuals).sum() / ((targets - 1) * (judges - 1))
    return (between - error) / (between + (judges - 1) * error)


def test_icc_is_that_of_shrout_and_fleiss():
    assert icc_by_anova(JUDGED) == pytest.approx(0.71, abs=0.005)
    pairs = np.array(list(itertools.combinations(range(4), 2)))
    wanted = [icc_by_anova(JUDGED[:, pair]) for pair in pairs]
    assert_allclose(metrics.icc(JUDGED[:, pairs[:, 0]], JUDGED[:, pairs[:, 1]]), wanted)
    assert metrics.icc(JUDGED[:, 0], JUDGED[:, 1]) == pytest.approx(wanted[0])
