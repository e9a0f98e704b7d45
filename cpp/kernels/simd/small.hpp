// Float64 matrices of a few rows, which live in the first-level cache.
#pragma once

#include "kernels/simd/tile.hpp"

namespace affectcore::AFFECTCORE_LEVEL {

// Rows are padded with zeros to whole vectors.
class Small {
 public:
  Small(Index height, Index width)
      : rows(height), step(round_up(width, kLanes<double>)), values_(rows * step, 0) {}

  Small(Matrix<const double> source, Index width) : Small(source.rows, width) {
    for (Index i = 0; i < rows; ++i) {
      for (Index j = 0; j < source.cols; ++j) row(i)[j] = source(i, j);
    }
  }

  AFFECTCORE_INLINE double* row(Index i) const { return values_.data() + i * step; }

  AFFECTCORE_INLINE Matrix<const double> view(Index cols) const {
    return {values_.data(), {rows, cols}, {step, 1}};
  }

  // Sets each vector to value(row, first column).
  template <class Value>
  AFFECTCORE_INLINE void assign(Value value) {
    double* to = values_.data();
    for (Index i = 0, height = rows, width = step; i < height; ++i) {
      for (Index j = 0; j < width; j += kLanes<double>) store(to + i * width + j, value(i, j));
    }
  }

  AFFECTCORE_INLINE Doubles at(Index i, Index j) const { return load(row(i) + j); }

  void copy(const Small& other) {
    assign([&](Index i, Index j) { return other.at(i, j); });
  }

  // Sets the first rows to A · B. With `upper`, A has zeros below its diagonal.
  void multiply(Matrix<const double> a, const Small& b, bool upper = false) {
    cover_rows<8>(a.rows, [&](Index top, auto height) {
      const Index first = upper ? top : 0;
      for (Index j = 0; j < step; j += kLanes<double>) {
        Tile<double, height, 1> tile;
        tile.add_product(&a(top, first), a.step.rows, a.step.cols, b.row(first) + j, b.step,
                         a.cols - first);
        tile.each([to = row(top) + j, down = step](int r, Index, Doubles sum) {
          store(to + r * down, sum);
        });
      }
    });
  }

  // Inverts a positive definite matrix by Gauss-Jordan elimination, which needs no pivoting here.
  // Columns past the square are multiplied by the inverse.
  void invert() {
    static constexpr double kColumns[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    double* const values = values_.data();
    const Index size = rows, width = step;
    for (Index k = 0; k < size; ++k) {
      const Doubles scale(1 / values[k * width + k]);
      // The vector that holds column k comes last, since the others read that column.
      Index j = k / kLanes<double> * kLanes<double>;
      for (Index done = 0; done < width; done += kLanes<double>) {
        j = j + kLanes<double> == width ? 0 : j + kLanes<double>;
        const auto here = load(kColumns) == Doubles(static_cast<double>(k - j));
        const Doubles pivot = xsimd::select(here, Doubles(1), load(values + k * width + j)) * scale;
        for (Index i = 0; i < size; ++i) {
          double* line = values + i * width;
          const Doubles kept = xsimd::select(here, Doubles(0), load(line + j));
          store(line + j, xsimd::fnma(Doubles(line[k]), pivot, kept));
        }
        store(values + k * width + j, pivot);
      }
    }
  }

  const Index rows, step;

 private:
  Buffer<double> values_;
};

}  // namespace affectcore::AFFECTCORE_LEVEL
