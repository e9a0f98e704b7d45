// Batches of clips in their two layouts, and pooling over them.
#pragma once

#include "kernels/arrays.hpp"

namespace affectcore {

// (clips, frames, height, width, channels).
template <class T>
struct Volume {
  T* data;
  Index clips, frames, height, width, channels;

  Index pixels() const { return clips * frames * height * width; }
  Index offset(Index clip, Index frame, Index y, Index x) const {
    return (((clip * frames + frame) * height + y) * width + x) * channels;
  }
  T* at(Index clip, Index frame, Index y, Index x) const {
    return data + offset(clip, frame, y, x);
  }
};

// (clips, channels, frames, height, width).
template <class T>
struct PlanarVolume {
  T* data;
  Index clips, channels, frames, height, width;

  // The pixels of one clip.
  Index plane() const { return frames * height * width; }
  Index offset(Index clip, Index channel) const { return (clip * channels + channel) * plane(); }
};

// Copies (count, rows, cols) to (count, cols, rows), and so one layout to the other.
template <class Level>
void transpose(Level, const float* from, Index count, Index rows, Index cols, float* to,
               int threads);

struct Cell {
  Index frames, height, width;

  // The shape of a volume's whole cells.
  Volume<const float> over(const Volume<const float>& x) const {
    return {nullptr, x.clips, x.frames / frames, x.height / height, x.width / width, x.channels};
  }
};

// ReLU, and the maximum over each cell.
template <class Level>
void pool3d(Level, const Volume<const float>& x, const Cell& cell, float* out, int threads);

// Each cell's gradient goes to its first maximum, if that is above zero.
template <class Level>
void unpool3d(Level, const Volume<const float>& x, const Cell& cell, const float* gradient,
              float* out, int threads);

}  // namespace affectcore
