#include <vector>

#include "kernels/parallel.hpp"
#include "kernels/simd/vector.hpp"
#include "kernels/volume.hpp"

namespace affectcore {
namespace {

// Calls visit(offset of the cell's first pixel, the cell's own offset, lanes in use, offsets of its
// pixels from the first, their maximum after ReLU) for each cell and vector of channels.
template <class Visit>
void each_cell(const Volume<const float>& x, const Cell& cell, int threads, Visit visit) {
  std::vector<Index> places;
  for (Index i = 0; i < cell.frames * cell.height * cell.width; ++i) {
    places.push_back(
        x.offset(0, i / cell.width / cell.height, i / cell.width % cell.height, i % cell.width));
  }
  const Volume<const float> cells = cell.over(x);
  threads = threads_for(8.0 * x.size(), threads);
  parallel_for(cells.clips * cells.frames, threads, [&](Index task) {
    const Index clip = task / cells.frames, frame = task % cells.frames;
    for (Index i = 0; i < cells.height; ++i) {
      for (Index j = 0; j < cells.width; ++j) {
        const Index first = x.offset(clip, frame * cell.frames, i * cell.height, j * cell.width);
        for (Index c = 0; c < x.channels; c += kWide) {
          Floats top(0);
          for (const Index place : places) {
            top = xsimd::max(top, load(x.data + first + place + c, x.channels - c));
          }
          visit(first + c, cells.offset(clip, frame, i, j) + c, x.channels - c, places, top);
        }
      }
    }
  });
}

}  // namespace

template <>
void pool3d(Level, const Volume<const float>& x, const Cell& cell, float* out, int threads) {
  each_cell(x, cell, threads, [out](Index, Index pooled, Index lanes, const auto&, Floats top) {
    store(out + pooled, top, lanes);
  });
}

template <>
void unpool3d(Level, const Volume<const float>& x, const Cell& cell, const float* gradient,
              float* out, int threads) {
  if (x.frames % cell.frames || x.height % cell.height || x.width % cell.width) {
    std::fill_n(out, x.size(), 0.f);
  }
  each_cell(x, cell, threads,
            [&](Index first, Index pooled, Index lanes, const auto& places, Floats top) {
              const Floats none(0);
              Floats waiting = xsimd::select(top > none, load(gradient + pooled, lanes), none);
              for (const Index place : places) {
                const auto wins = load(x.data + first + place, lanes) == top;
                store(out + first + place, xsimd::select(wins, waiting, none), lanes);
                waiting = xsimd::select(wins, none, waiting);
              }
            });
}

}  // namespace affectcore
