// 3-D convolution, its gradients and pooling on an NVIDIA GPU. All pointers are the device's.
#pragma once

#include <cstdint>

namespace affectcore::cuda {

// (clips, frames, height, width, channels).
struct Shape {
  int clips, frames, height, width, channels;
};

// Extents in frames, rows and columns.
struct Extent {
  int frames, height, width;
};

// Weights are (channels in, taps.frames, taps.height, taps.width, `outputs`). With `backwards`,
// `x` is the output's gradient and the result is the input's, which has `outputs` channels.
void conv3d(const float* x, Shape shape, const float* weights, const float* bias, Extent taps,
            int outputs, bool backwards, float* out);

// Fills `weights` and `bias` with their gradients.
void conv3d_gradients(const float* x, Shape shape, const float* gradient, Extent taps, int outputs,
                      float* weights, float* bias);

// ReLU, and the maximum over each cell.
void pool(const float* x, Shape shape, Extent cell, float* out);

// Each cell's gradient goes to its first maximum, if that is above zero.
void unpool(const float* x, Shape shape, Extent cell, const float* gradient, float* out);

}  // namespace affectcore::cuda
