"""When and where to look for faces that are not being followed."""

from __future__ import annotations

import itertools
import math

import cv2
import numpy as np

from .._base.checks import Array
from .detection import View, close_view, tile_views, whole_views
from .region import Region

#: Seconds between looks for newcomers. Each look takes one view.
_PERIOD = 0.2
#: How far the picture must change, in grey levels, to be searched again at once.
_CHANGE = 16


class Search:
    """Spreads the detectors' cost over time, for pictures of one size."""

    def __init__(self, height: int, width: int) -> None:
        self._whole, tiles = whole_views(height, width), tile_views(height, width)
        far, near = self._whole
        # The near detector needs some room around a face that fills the picture.
        roomy = close_view(near.region)
        self._all = [far, near, *tiles, roomy]
        turns = [view for tile in tiles for view in (far, near, tile)]
        self._rota = itertools.cycle(turns or self._whole)
        self._due = self._rested = -math.inf
        self._scene = self._searched = np.full(1, np.inf)

    def views(self, image: Array, time: float, missing: list[Region], empty: bool) -> list[View]:
        """The views for this frame.

        `missing` is where faces were lost just now, and `empty` says that none is in sight.
        """
        sketch = _sketch(image)
        around = [close_view(region) for region in missing]
        if np.abs(sketch - self._scene).mean() > _CHANGE:
            self._scene = self._searched = sketch
            self._due = time + _PERIOD
            return self._all + around
        views = []
        # An empty scene that keeps moving is searched less often than one that just lost a face.
        eager = missing or (empty and time + 1e-3 >= self._rested)
        if eager and np.abs(sketch - self._searched).max() > _CHANGE:
            views, self._searched = self._whole + around, sketch
            self._rested = time + _PERIOD
        if time + 1e-3 >= self._due:
            self._due = time + _PERIOD
            if (view := next(self._rota)) not in views:
                views.append(view)
        return views


def _sketch(image: Array) -> Array:
    sparse = cv2.resize(image, (64, 64), interpolation=cv2.INTER_NEAREST)
    return cv2.resize(sparse, (16, 16), interpolation=cv2.INTER_AREA).astype(np.float32)
