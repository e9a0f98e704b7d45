// 3-D correlation by Winograd's method in space, on tiles of 8 × 8, and directly in time.
#pragma once

#include "kernels/arrays.hpp"

namespace affectcore {

constexpr Index kTileSide = 8;

// (clips, frames, height, width, channels).
template <class T>
struct Volume {
  T* data;
  Index clips, frames, height, width, channels;

  T* at(Index clip, Index frame, Index y, Index x) const {
    return data + (((clip * frames + frame) * height + y) * width + x) * channels;
  }
};

// A filter's extent along one axis, and how many of its taps come before the centre.
struct Axis {
  Index taps, before;

  Index outputs() const { return kTileSide + 1 - taps; }
};

struct Window {
  Index frames, frames_before;
  Axis down, across;
};

// Copies (count, rows, cols) to (count, cols, rows). Returns whether every value is finite.
template <class Level>
bool transpose(Level, const float* from, Index count, Index rows, Index cols, float* to,
               int threads);

// `weights` is (channels in, window frames, taps down, taps across, channels out).
template <class Level>
void conv3d(Level, const Volume<const float>& x, const float* weights, const float* bias,
            const Window& window, const Volume<float>& out, int threads);

// The gradient of the weights, in their layout, from that of the output.
template <class Level>
void conv3d_weight_gradient(Level, const Volume<const float>& x,
                            const Volume<const float>& gradient, const Window& window, float* out,
                            int threads);

}  // namespace affectcore
