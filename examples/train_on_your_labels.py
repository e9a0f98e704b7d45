"""Cross-validate and train on labelled faces: python train_on_your_labels.py FOLDER

FOLDER holds labels.csv, with the columns file, subject and expression.
"""

import sys

import affectcore
from affectcore import plot

scores = affectcore.evaluate(sys.argv[1], folds=5)
print(f"accuracy {scores['accuracy']:.2f}, by guessing {scores['accuracy_baseline']:.2f}")
plot.confusion(scores).figure.savefig("confusion.png")
affectcore.train(sys.argv[1]).save("my.model")
