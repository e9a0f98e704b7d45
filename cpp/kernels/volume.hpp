// Batches of clips in their two layouts, and pooling over them. Kernels need them without gaps.
#pragma once

#include "kernels/arrays.hpp"

namespace affectcore {

struct VolumeAxes {
  Index clips, frames, height, width, channels;
  auto list() const { return std::array{clips, frames, height, width, channels}; }
};
template <class T>
using Volume = View<T, VolumeAxes>;

struct PlanarVolumeAxes {
  Index clips, channels, frames, height, width;
  auto list() const { return std::array{clips, channels, frames, height, width}; }
  // The pixels of one clip.
  Index plane() const { return frames * height * width; }
};
template <class T>
using PlanarVolume = View<T, PlanarVolumeAxes>;

// Copies (count, rows, cols) to (count, cols, rows), and so one layout to the other.
template <class Level>
void transpose(Level, const float* from, Index count, Index rows, Index cols, float* to,
               int threads);

struct Cell {
  Index frames, height, width;

  // The shape of a volume's whole cells.
  Volume<const float> over(const Volume<const float>& x) const {
    return {nullptr, {x.clips, x.frames / frames, x.height / height, x.width / width, x.channels}};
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
