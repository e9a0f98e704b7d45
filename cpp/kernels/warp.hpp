// Piecewise affine warping over a triangle mesh.
#pragma once

#include <cstdint>

#include "kernels/arrays.hpp"

namespace affectcore {

struct ImageAxes {
  Index count, height, width, channels;
  auto list() const { return std::array{count, height, width, channels}; }
};
// With any steps.
template <class Pixel>
using Images = View<const Pixel, ImageAxes>;

struct Meshes {
  const double* source;           // (images, points, 2), as x and y
  const double* target;           // the same
  const std::int64_t* triangles;  // (triangle_count, 3)
  Index points, triangle_count;
};

// Fills `out`, (images, height, width, channels). Where triangles overlap, the last one shows.
template <class Level, class Pixel>
void warp(Level, const Images<Pixel>& images, const Meshes& meshes, float* out, Index height,
          Index width, int threads);

}  // namespace affectcore
