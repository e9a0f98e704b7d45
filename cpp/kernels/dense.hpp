// Dense layers, and the normal equations of least squares over them.
#pragma once

#include "kernels/activation.hpp"
#include "kernels/arrays.hpp"

namespace affectcore {

// The right-hand side of a matrix product, in the order in which the active level reads it.
template <class T>
struct Packed {
  Buffer<T> panels;
  Index rows = 0, cols = 0;
};

// g(x · weights + bias).
struct Dense {
  Packed<float> weights;
  Buffer<float> bias;
  Activation activation;
};

// `weights` is (inputs, units).
template <class Level>
Dense make_dense(Level, Matrix<const float> weights, const float* bias, Activation activation);

template <class Level>
void apply_dense(Level, const Dense& layer, Matrix<const float> x, Matrix<float> out, int threads);

// Adds HᵀH to the lower triangle of `gram` (entries above it are left undefined), and YᵀH to
// `cross`. Products are float32 over a few hundred rows at a time, and float64 beyond.
template <class Level>
void add_normal_equations(Level, Matrix<const float> h, Matrix<const float> y, Matrix<double> gram,
                          Matrix<double> cross, int threads);

// Adds GᵀG to the lower triangle of `gram`, where G holds the slopes of `activation` at the
// points where it took the values H.
template <class Level>
void add_slope_gram(Level, Matrix<const float> h, Activation activation, Matrix<double> gram,
                    int threads);

}  // namespace affectcore
