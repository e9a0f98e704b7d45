"""The work that a job cannot avoid, done with nothing around it and on all cores."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np

import affectcore
from affectcore import _threads, media
from affectcore.model import actions_of
from affectcore.tracking.networks import shipped

CORES = _threads.resolve(None)


def decode(files, every=1):
    """All frames are decoded, and one in `every` is converted to colours."""

    def read(path):
        if path.suffix.lower() in media.PICTURE_SUFFIXES:
            cv2.imread(str(path))
            return
        threads = CORES if len(files) == 1 else 1
        video = cv2.VideoCapture(str(path), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, threads])
        count = 0
        while video.grab():
            if count % every == 0:
                video.retrieve()
            count += 1

    with ThreadPoolExecutor(CORES) as pool, media.opencv_limit(1):
        list(pool.map(read, files))


def run(network, count, dtype="f4"):
    batch = np.ones((64, *network.input_shape), dtype)
    for start in range(0, count, len(batch)):
        network(batch[: count - start])


def track(faces, sources=0):
    """The mesh once for each face, and both detectors once for each source."""
    run(shipped().mesh, faces, "u1")
    run(shipped().near.network, sources)
    run(shipped().far.network, sources)


def read(faces):
    """The face network, on each face and its mirror image."""
    run(affectcore.load_model().features.network, 2 * faces)


def detect_actions(faces):
    detector = actions_of(affectcore.load_model()).detector
    windows = np.ones((32, detector.preset.frames, *detector.preset.size), "f4")
    with _threads.blas_limit(1):
        for _ in range(faces // detector.preset.stride // len(windows)):
            detector.features(windows)


def encode(path, clip):
    """Decode a clip and write it again."""
    video, writer = cv2.VideoCapture(str(clip)), None
    while (frame := video.read()[1]) is not None:
        codec = cv2.VideoWriter.fourcc(*"mp4v")
        writer = writer or cv2.VideoWriter(str(path), codec, 30, frame.shape[1::-1])
        writer.write(frame)


def start(libraries):
    """A process that only imports these."""
    subprocess.run([sys.executable, "-c", f"import {libraries}"], check=True)
