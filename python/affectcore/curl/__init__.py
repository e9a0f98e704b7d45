"""Contractive unsupervised representation learning, in closed form (eqs 13–21).

A random encoder is fixed, and the linear decoder that best rebuilds the input is solved for. The
decoder's weights then serve as a layer of features.
"""

from .conv import ConvLayer, ConvSums, accumulate_conv, fit_conv_layer
from .dense import DenseLayer, DenseSums, accumulate_dense, fit_dense_layer
from .stack import PAPER, fit_network

__all__ = [
    "PAPER",
    "ConvLayer",
    "ConvSums",
    "DenseLayer",
    "DenseSums",
    "accumulate_conv",
    "accumulate_dense",
    "fit_conv_layer",
    "fit_dense_layer",
    "fit_network",
]
