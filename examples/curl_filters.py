"""Fit a CURL layer to patches of any picture, and view it: python curl_filters.py [PICTURE]"""

import sys
from pathlib import Path

import cv2
import numpy as np

from affectcore import curl, plot

path = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).with_name("astronaut.mp4")
grey = cv2.cvtColor(cv2.VideoCapture(str(path)).read()[1], cv2.COLOR_BGR2GRAY)
patches = np.lib.stride_tricks.sliding_window_view(grey, (32, 32))[::16, ::16].reshape(-1, 32, 32)
patches = (patches - patches.mean()) / patches.std()

layer = curl.fit_conv_layer(patches[::2], n_filters=25, kernel_size=5)
error = np.mean((layer.reconstruct(patches[1::2]) - patches[1::2]) ** 2)
print(f"squared error on other patches: {error:.5f}")
plot.filters(layer).figure.savefig("filters.png")
