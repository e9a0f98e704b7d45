"""Learn a Kalman filter over features of your own. Here they are simulated."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from affectcore import dekf, metrics

random = np.random.default_rng(0)
ratings = gaussian_filter1d(random.normal(0, 3, (12, 600, 2)), 15, axis=1)
features = np.tanh(ratings @ random.normal(0, 2, (2, 30)) + 1) + random.normal(
    0, 0.5, (12, 600, 30)
)

kalman = dekf.fit(ratings[:-1], features[:-1], order=1, iterations=5, lasting_error=True)
features[-1, 200:215] = np.nan  # half a second without a face
for run in (kalman.filter, kalman.smooth):
    print(run.__name__, "CCC:", metrics.ccc(ratings[-1], run(features[-1]).mean[:, :2]).round(3))
