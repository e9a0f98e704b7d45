"""Push frames as they come: python live_stream.py [CAMERA_NUMBER]"""

import sys
import time
from pathlib import Path

import cv2

import affectcore

sample = str(Path(__file__).with_name("astronaut.mp4"))
capture = cv2.VideoCapture(int(sys.argv[1]) if len(sys.argv) > 1 else sample)
stream = affectcore.Stream(max_faces=1)
while (bgr := capture.read()[1]) is not None:
    for row in stream.push(bgr[..., ::-1], time.monotonic()):
        if row["success"]:
            print(f"{row['expression']}: valence {row['valence']:+.2f} ± {row['valence_sd']:.2f}")
