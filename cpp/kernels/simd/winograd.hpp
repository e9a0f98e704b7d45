// Moving tiles of a volume to Winograd's domain and back, a vector of channels at a time.
#pragma once

#include "kernels/conv3d.hpp"
#include "kernels/simd/tile.hpp"

namespace affectcore::AFFECTCORE_LEVEL {

constexpr Index kPoints = kTileSide * kTileSide;

// A grid of vectors. Steps count floats.
template <class T>
struct Grid {
  T* data;
  Index row_step, col_step;

  T* at(Index row, Index col) const { return data + row * row_step + col * col_step; }
};

// A grid of 8 × 8 on the stack.
struct Scratch {
  alignas(64) float values[kPoints * kLanes<float>];

  Grid<float> grid() { return {values, kTileSide * kLanes<float>, kLanes<float>}; }
};

// Multiplies `lines` columns of vectors by a matrix. Neighbouring lines share each coefficient.
inline void transform_lines(Matrix<const float> by, Grid<const float> in, Grid<float> out,
                            Index lines) {
  with_constant<kTileSide>(by.rows, [&](auto rows) {
    constexpr int kRows = rows;
    cover_rows<(kRegisters == 32 ? 3 : 1)>(lines, [&](Index first, auto count) {
      constexpr int kCount = count;
      Tile<float, kRows, kCount> tile;
      tile.add_product(by.data, by.row_step, by.col_step, in.at(0, first), in.row_step, by.cols,
                       in.col_step);
      tile.each(
          [&](int r, Index j, Floats sum) { store(out.at(r, first + j / kLanes<float>), sum); });
    });
  });
}

// to = left · from · rightᵀ.
template <class T>
void sandwich(Matrix<const float> left, Grid<T> from, Matrix<const float> right, Grid<float> to) {
  Scratch half;
  const Grid<float> mid = half.grid();
  transform_lines(left, {from.data, from.row_step, from.col_step}, mid, right.cols);
  transform_lines(right, {mid.data, mid.col_step, mid.row_step},
                  {to.data, to.col_step, to.row_step}, left.rows);
}

// Some tiles, over some frames. Its rows run through the tiles of one frame, and then the next.
struct Block {
  Index first_tile, tiles, first_frame, frames;

  Index rows() const { return tiles * frames; }
};

// The tiles of a volume, dealt into blocks of about `wanted` rows.
class Tiling {
 public:
  Tiling(const Volume<const float>& volume, const Window& window, Index wanted, Index at_least)
      : high_(window.down.output.rows),
        wide_(window.across.output.rows),
        down_(ceil_div(volume.height, high_)),
        across_(ceil_div(volume.width, wide_)),
        tiles_(volume.clips * down_ * across_),
        frames_(volume.frames),
        spans_(ceil_div(frames_, 32)),
        span_(ceil_div(frames_, spans_)),
        group_(ceil_div(tiles_, round_up(ceil_div(tiles_ * span_, wanted), at_least))) {}

  Index blocks() const { return ceil_div(tiles_, group_) * ceil_div(frames_, span_); }

  Block block(Index index) const {
    const Index spans = ceil_div(frames_, span_);
    const Index tile = index / spans * group_, frame = index % spans * span_;
    return {tile, std::min(group_, tiles_ - tile), frame, std::min(span_, frames_ - frame)};
  }

  // A row's clip and frame, and its first output pixel.
  struct Place {
    Index clip, frame, y, x;
  };
  Place place(const Block& block, Index row) const {
    const Index tile = block.first_tile + row % block.tiles;
    return {tile / (down_ * across_), block.first_frame + row / block.tiles,
            tile / across_ % down_ * high_, tile % across_ * wide_};
  }

 private:
  const Index high_, wide_, down_, across_, tiles_, frames_, spans_, span_, group_;
};

// For each point of a tile, a matrix with a row for each tile and frame.
struct Domain {
  Domain(Index rows, Index channels)
      : row_step(round_up(channels, kLanes<float>)),
        // The odd line keeps the points of a tile from competing for one cache set.
        point_step(round_up(rows * row_step, 2 * kMaxLanes) + kMaxLanes),
        values(kPoints * point_step) {}

  float* at(Index point, Index row) const { return &values[point * point_step + row * row_step]; }
  Grid<float> grid(Index row, Index channel) const {
    return {at(0, row) + channel, kTileSide * point_step, point_step};
  }

  const Index row_step, point_step;
  Buffer<float> values;
};

// Writes down · pixels · acrossᵀ to one row of `domain`. Pixels beyond the volume are zero.
inline void lift(const Volume<const float> volume, Tiling::Place at, Matrix<const float> down,
                 Matrix<const float> across, const Domain& domain, Index row) {
  const bool present = at.frame >= 0 && at.frame < volume.frames;
  const bool inside = present && at.y >= 0 && at.y + down.cols <= volume.height && at.x >= 0 &&
                      at.x + across.cols <= volume.width;
  for (Index c = 0; c < volume.channels; c += kLanes<float>) {
    if (inside && c + kLanes<float> <= volume.channels) {
      const Grid<const float> pixels{volume.at(at.clip, at.frame, at.y, at.x) + c,
                                     volume.width * volume.channels, volume.channels};
      sandwich(down, pixels, across, domain.grid(row, c));
      continue;
    }
    Scratch copy;
    for (Index i = 0; i < down.cols; ++i) {
      const Index y = at.y + i;
      for (Index j = 0, x = at.x; j < across.cols; ++j, ++x) {
        const bool real = present && y >= 0 && y < volume.height && x >= 0 && x < volume.width;
        store(copy.grid().at(i, j),
              real ? load(volume.at(at.clip, at.frame, y, x) + c, volume.channels - c) : Floats(0));
      }
    }
    sandwich(down, copy.grid(), across, domain.grid(row, c));
  }
}

// One row of the input that a block reads. It starts `frames_before` earlier than the block.
inline void lift_input(const Volume<const float>& x, const Window& window, Tiling::Place at,
                       const Domain& domain, Index row) {
  lift(x,
       {at.clip, at.frame - window.frames_before, at.y - window.down.before,
        at.x - window.across.before},
       window.down.input, window.across.input, domain, row);
}

}  // namespace affectcore::AFFECTCORE_LEVEL
