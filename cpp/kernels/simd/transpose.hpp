#pragma once

#include "kernels/simd/vector.hpp"

namespace affectcore::AFFECTCORE_LEVEL {

// Calls sink(column, vector) for the square of one vector each way at the start of `block`.
// Whatever lies past the block is zero.
template <class Sink>
AFFECTCORE_INLINE void each_column(Matrix<const float> block, Sink&& sink) {
  Floats square[kWide];
  AFFECTCORE_UNROLL for (int i = 0; i < kWide; ++i) {
    square[i] = i < block.rows ? load(block.at(i), block.cols) : Floats(0);
  }
  xsimd::transpose(square, square + kWide);
  AFFECTCORE_UNROLL for (int i = 0; i < kWide; ++i) sink(i, square[i]);
}

}  // namespace affectcore::AFFECTCORE_LEVEL
