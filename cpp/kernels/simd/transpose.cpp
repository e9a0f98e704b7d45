#include <atomic>

#include "kernels/conv3d.hpp"
#include "kernels/parallel.hpp"
#include "kernels/simd/vector.hpp"

namespace affectcore {

template <>
bool transpose(Level, const float* from, Index count, Index rows, Index cols, float* to,
               int threads) {
  constexpr int kWide = kLanes<float>;
  constexpr Index kBand = 1024;
  const Index bands = ceil_div(cols, kBand);
  std::atomic<bool> finite{true};
  parallel_for(count * bands, threads_for(24.0 * count * rows * cols, threads), [&](Index task) {
    const Index start = task / bands * rows * cols, left = task % bands * kBand;
    Floats zeros(0);  // 0 · x stays 0 unless x is NaN or infinite
    for (Index top = 0; top < rows; top += kWide) {
      for (Index j = left; j < std::min(cols, left + kBand); j += kWide) {
        Floats square[kWide];
        AFFECTCORE_UNROLL for (int i = 0; i < kWide; ++i) {
          square[i] =
              top + i < rows ? load(from + start + (top + i) * cols + j, cols - j) : Floats(0);
          zeros += square[i] * 0.f;
        }
        xsimd::transpose(square, square + kWide);
        AFFECTCORE_UNROLL for (int i = 0; i < kWide; ++i) {
          if (j + i < cols) store(to + start + (j + i) * rows + top, square[i], rows - top);
        }
      }
    }
    if (xsimd::any(zeros != Floats(0))) finite = false;
  });
  return finite;
}

}  // namespace affectcore
