// Cache-blocked matrix products.
#pragma once

#include "kernels/dense.hpp"
#include "kernels/parallel.hpp"
#include "kernels/simd/tile.hpp"

namespace affectcore::AFFECTCORE_LEVEL {

// Copies `matrix` to `out` as rows of `Width` elements, padded with zeros.
template <Index Width, class T>
void pack_panel(Matrix<const T> matrix, T* out) {
  if (matrix.cols == Width && matrix.step.cols == 1) {
    for (Index k = 0; k < matrix.rows; ++k) {
      for (Index j = 0; j < Width; ++j) out[k * Width + j] = matrix.at(k)[j];
    }
    return;
  }
  if (matrix.cols < Width) std::fill_n(out, matrix.rows * Width, T{0});
  for (Index k = 0; k < matrix.rows; ++k) {
    for (Index j = 0; j < matrix.cols; ++j) out[k * Width + j] = matrix(k, j);
  }
}

template <class T>
void pack(Matrix<const T> matrix, Packed<T>& packed, int threads) {
  constexpr Index kStrip = 32;  // rows at a time, so that a row-major source is read in order
  packed.rows = matrix.rows;
  packed.cols = matrix.cols;
  T* panels = packed.panels.reserve(matrix.rows * round_up(matrix.cols, kPanel<T>));
  const auto pack_strip = [&](Index strip) {
    const Index top = strip * kStrip, height = std::min(kStrip, matrix.rows - top);
    for (Index left = 0; left < matrix.cols; left += kPanel<T>) {
      pack_panel<kPanel<T>>(
          matrix.block({top, left}, {height, std::min(kPanel<T>, matrix.cols - left)}),
          panels + left * matrix.rows + top * kPanel<T>);
    }
  };
  parallel_for(ceil_div(matrix.rows, kStrip),
               threads_for(16.0 * matrix.rows * matrix.cols, threads), pack_strip);
}

// Tiles that share a panel while it is in the second-level cache.
constexpr Index kBlockTiles = 16;

// sums = A · panel. Meanwhile it fetches its share of the next panel, from `ahead` onwards.
template <class T>
void multiply_tile(Matrix<const T> a, const T* panel, const T* ahead, T (*sums)[kPanel<T>]) {
  with_constant<kTileRows>(a.rows, [&](auto rows) {
    constexpr Index kLine = 64 / sizeof(T), kRun = 4 * kBlockTiles;
    Tile<T, rows, kTileVectors> tile;
    for (Index k = 0; k < a.cols; k += kRun) {
      for (Index j = 0; j < 4 * kPanel<T>; j += kLine, ahead += kLine) prefetch<2>(ahead);
      tile.add_product(&a(0, k), a.step.rows, a.step.cols, panel + k * kPanel<T>, kPanel<T>,
                       std::min(kRun, a.cols - k));
    }
    tile.each([&](int r, Index j, Vector<T> sum) { store(&sums[r][j], sum); });
  });
}

// Which stretch of the inner dimension a partial product covers.
struct Pass {
  bool first, last;
};

// A is stored by rows or by columns.
// Computes A · B in passes over the inner dimension, and hands each vector of each pass to
// sink(its place in `out`, column, vector, pass). Lanes past the last column hold zeros. With
// `lower`, tiles that lie above the diagonal are skipped. The result does not depend on `threads`.
template <class T, class Out, class Sink>
void multiply(Matrix<const T> a, const Packed<T>& b, Matrix<Out> out, bool lower, int threads,
              Sink sink) {
  constexpr Index kBlockRows = kBlockTiles * kTileRows, kMaxDepth = 4096 / sizeof(T);
  const Index depth_step = ceil_div(a.cols, ceil_div(a.cols, kMaxDepth));
  threads = threads_for(1.0 * a.rows * a.cols * b.cols, threads);
  const Index block_rows =
      round_up(ceil_div(a.rows, round_up(ceil_div(a.rows, kBlockRows), threads)), kTileRows);
  const Index blocks = ceil_div(a.rows, block_rows);

  parallel_for(blocks, threads, [&](Index task) {
    // Last rows first: in a triangle they are the longest.
    const Index top = (blocks - 1 - task) * block_rows;
    const Index height = std::min(block_rows, a.rows - top);
    const Index width = lower ? std::min(b.cols, top + height) : b.cols;
    static thread_local Buffer<T> scratch;

    for (Index k = 0; k < a.cols; k += depth_step) {
      const Index depth = std::min(depth_step, a.cols - k);
      const Pass pass{k == 0, k + depth == a.cols};
      Matrix<const T> block = a.block({top, k}, {height, depth});
      if (a.step.cols != 1) {  // its columns lie pages apart
        T* near = scratch.reserve(kBlockRows * kMaxDepth);
        for (Index j = 0; j < depth; ++j) {
          for (Index i = 0; i < height; i += 16) prefetch(&block(i, std::min(j + 8, depth - 1)));
          std::copy_n(&block(0, j), height, near + j * kBlockRows);
        }
        block = {near, {height, depth}, {1, kBlockRows}};
      }
      for (Index left = 0; left < width; left += kPanel<T>) {
        const T* panel = b.panels.data() + left * b.rows + k * kPanel<T>;
        const Index last = std::min(left + kPanel<T>, b.cols) - 1;
        const T* next = last + 1 < width ? panel + kPanel<T> * b.rows : panel;
        for (Index i = 0; i < height; i += kTileRows) {
          if (lower && top + i + kTileRows <= left) continue;
          const Index rows = std::min<Index>(kTileRows, height - i);
          for (Index r = 0; r < rows; ++r) {
            for (Index j = left; j < last; j += 64 / sizeof(Out)) prefetch<2>(&out(top + i + r, j));
            prefetch<2>(&out(top + i + r, last));
          }
          T sums[kTileRows][kPanel<T>];
          multiply_tile(block.block({i, 0}, {rows, depth}), panel,
                        next + i / kTileRows * depth * kPanel<T> / kBlockTiles, sums);
          for (Index r = 0; r < rows; ++r) {
            for (Index j = left; j <= last; j += kLanes<T>) {
              sink(&out(top + i + r, j), j, load(&sums[r][j - left]), pass);
            }
          }
        }
      }
    }
  });
}

// sum += A · B.
template <class T>
void add_product(Matrix<const T> a, const Packed<T>& b, Matrix<double> sum, bool lower,
                 int threads) {
  multiply(a, b, sum, lower, threads, [cols = b.cols](double* to, Index j, Vector<T> part, Pass) {
    add_to(to, part, cols - j);
  });
}

}  // namespace affectcore::AFFECTCORE_LEVEL
