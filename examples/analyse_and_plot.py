"""Analyse a video, and draw what was found: python analyse_and_plot.py [VIDEO]"""

import sys
from pathlib import Path

from matplotlib import pyplot

import affectcore
from affectcore import plot

video = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).with_name("astronaut.mp4")
rows = affectcore.analyze(video, max_faces=1)
print(affectcore.summarize(rows)[["tracked", "valence_mean", "arousal_mean"]])

figure, axes = pyplot.subplot_mosaic("abcd;ttte", figsize=(11, 5.6), layout="constrained")
plot.cfr_steps(video, ax=[axes[name] for name in "abcd"])
plot.timeline(rows, face=0, ax=axes["t"])
plot.plane(rows, face=0, ax=axes["e"])
figure.savefig("analysis.png")
