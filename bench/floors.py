"""A job's decoding and networks, run with nothing around them and on all cores."""

import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import cv2
import numpy as np

from affectcore import media
from affectcore._base.threads import blas_limit, thread_count
from affectcore.c3d import Detector
from affectcore.network import Network

CORES = thread_count(None)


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


def networks(job):
    """Run `job`. Returns a call that gives its networks as many inputs, in large batches."""
    counts, samples = Counter(), {}

    def counted(method):
        def spy(network, inputs, **options):
            counts[method, network] += len(inputs)
            samples[method, network] = inputs[:1]
            return method(network, inputs, **options)

        return spy

    with (
        mock.patch.object(Network, "__call__", counted(Network.__call__)),
        mock.patch.object(Detector, "features", counted(Detector.features)),
    ):
        job()

    def replay():
        for (method, network), count in counts.items():
            batch = np.repeat(samples[method, network], 64, 0)
            with blas_limit(1):
                for done in range(0, count, len(batch)):
                    method(network, batch[: count - done])

    return replay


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
