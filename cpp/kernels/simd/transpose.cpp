#include "kernels/simd/transpose.hpp"

#include "kernels/parallel.hpp"
#include "kernels/volume.hpp"

namespace affectcore {

template <>
void transpose(Level, const float* from, Index count, Index rows, Index cols, float* to,
               int threads) {
  constexpr Index kBand = 1024;
  const Index down = ceil_div(rows, kBand), across = ceil_div(cols, kBand);
  threads = threads_for(24.0 * count * rows * cols, threads);
  parallel_for(count * down * across, threads, [=](Index task) {
    const Index start = task / (down * across) * rows * cols;
    const Index top = task / across % down * kBand, left = task % across * kBand;
    if (rows <= 4) {  // a square would be mostly empty
      return with_constant<4>(rows, [=, end = std::min(cols, left + kBand)](auto few) {
        for (Index j = left; j < end; ++j) {
          for (Index i = 0; i < few; ++i) to[start + j * few + i] = from[start + i * cols + j];
        }
      });
    }
    for (Index i = top; i < std::min(rows, top + kBand); i += kWide) {
      for (Index j = left; j < std::min(cols, left + kBand); j += kWide) {
        each_column({from + start + i * cols + j, {rows - i, cols - j}, {cols, 1}},
                    [=](int n, Floats column) {
                      if (j + n < cols) store(to + start + (j + n) * rows + i, column, rows - i);
                    });
      }
    }
  });
}

}  // namespace affectcore
