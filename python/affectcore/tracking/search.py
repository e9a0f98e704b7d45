"""When and where to look for faces that are not being followed."""

from __future__ import annotations

import itertools
import math

import cv2
import numpy as np

from .._checks import Array
from .detection import View, tile_views, whole_views
from .region import Region

#: Seconds between looks for newcomers. Each look takes one view.
_PERIOD = 0.2
#: How far some part of the picture must change, in grey levels, to be searched again at once.
_CHANGE = 16


class Search:
    """Spreads the detectors' cost over time, for pictures of one size."""

    def __init__(self, height: int, width: int) -> None:
        self._whole, self._tiles = whole_views(height, width), tile_views(height, width)
        whole = itertools.cycle(self._whole)
        self._rota = (
            itertools.chain.from_iterable(zip(whole, itertools.cycle(self._tiles)))
            if self._tiles
            else whole
        )
        self._due = -math.inf
        self._searched: Array | None = None
        self._scanned: Array | None = None

    def views(self, image: Array, time: float, missing: list[Region], empty: bool) -> list[View]:
        """The views for this frame.

        `missing` is where faces were recently lost, and `empty` says that none is in sight.
        """
        views = []
        if missing or empty:
            sketch = _sketch(image)
            if self._scanned is None or np.abs(sketch - self._scanned).mean() > _CHANGE:
                views, self._scanned = self._whole + self._tiles, sketch  # a new scene
            elif self._searched is None or np.abs(sketch - self._searched).max() > _CHANGE:
                views = self._whole
            if views:
                self._searched, self._due = sketch, max(self._due, time + _PERIOD / 2)
                around = [region._replace(side=2 * region.side) for region in missing]
                views = views + [View(region, near=True) for region in around]
        if time + 1e-3 >= self._due:
            self._due = time + _PERIOD
            if (view := next(self._rota)) not in views:
                views = [*views, view]
        return views


def _sketch(image: Array) -> Array:
    sparse = cv2.resize(image, (128, 128), interpolation=cv2.INTER_NEAREST)
    return cv2.resize(sparse, (16, 16), interpolation=cv2.INTER_AREA).astype(np.int16)
