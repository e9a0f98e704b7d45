// Toom and Cook's transforms on eight points: 0, ±1, ±2, ±1/2 and infinity, which lose the fewest
// digits. Along a line, a correlation is Outputs back from (Taps ⊙ Pixels).
#pragma once

#include "kernels/conv3d.hpp"
#include "kernels/simd/vector.hpp"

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
  alignas(64) float values[kPoints * kWide];

  Grid<float> grid() { return {values, kTileSide * kWide, kWide}; }
};

// Applies Line to each of `wide` columns, and then to each row of the result. Line takes the size
// of the side that is not always 8.
template <class Line, bool Lifts>
struct Separable {
  template <class T>
  static void apply(Grid<T> from, Index high, Index wide, Grid<float> to) {
    Scratch half;
    const Grid<float> mid = half.grid();
    with_constant<kTileSide>(high, [&](auto size) {
      for (Index j = 0; j < (Lifts ? wide : kTileSide); ++j) {
        Line::template run<size>(from.at(0, j), from.row_step, mid.at(0, j), mid.row_step);
      }
    });
    with_constant<kTileSide>(wide, [&](auto size) {
      for (Index i = 0; i < (Lifts ? kTileSide : high); ++i) {
        Line::template run<size>(mid.at(i, 0), mid.col_step, to.at(i, 0), to.col_step);
      }
    });
  }
};

// For each point, the polynomial that vanishes at all the others, applied to eight pixels.
struct Interpolate {
  template <int>
  static AFFECTCORE_INLINE void run(const float* in, Index in_step, float* out, Index step) {
    Floats d[8];
    AFFECTCORE_UNROLL for (int i = 0; i < 8; ++i) d[i] = load(in + i * in_step);
    const auto pair = [&](Index row, Floats even, Floats odd) {
      store(out + row * step, even + odd);
      store(out + (row + 1) * step, even - odd);
    };
    store(out, d[6] - d[0] + 5.25f * (d[2] - d[4]));
    pair(1, d[2] + d[6] - 4.25f * d[4], d[1] + d[5] - 4.25f * d[3]);
    pair(3, d[6] + 0.25f * d[2] - 1.25f * d[4], 0.5f * d[1] - 2.5f * d[3] + 2.f * d[5]);
    pair(5, d[6] + 4.f * d[2] - 5.f * d[4], 2.f * d[1] - 2.5f * d[3] + 0.5f * d[5]);
    store(out + 7 * step, d[7] - d[1] + 5.25f * (d[3] - d[5]));
  }
};

// The weight of term `power` in the value at ±1, ±2 or ±1/2. Scaled, it is divided by the value
// there of that point's own polynomial.
constexpr float coefficient(int pair, int power, bool scaled) {
  constexpr float kOwn[] = {-4.5f, 90.f, 45.f / 32};
  const float twos = static_cast<float>(1 << power);
  return (pair == 0 ? 1 : pair == 1 ? twos : 1 / twos) / (scaled ? kOwn[pair] : 1);
}

// A polynomial's values at the eight points, from its Terms.
template <bool Scaled>
struct Evaluate {
  template <int Terms>
  static AFFECTCORE_INLINE void run(const float* in, Index in_step, float* out, Index step) {
    Floats terms[Terms];
    AFFECTCORE_UNROLL for (int i = 0; i < Terms; ++i) terms[i] = load(in + i * in_step);
    store(out, Scaled ? -terms[0] : terms[0]);
    AFFECTCORE_UNROLL for (int pair = 0; pair < 3; ++pair) {
      Floats parts[2] = {Floats(0), Floats(0)};
      AFFECTCORE_UNROLL for (int i = 0; i < Terms; ++i) {
        parts[i % 2] += coefficient(pair, i, Scaled) * terms[i];
      }
      store(out + (2 * pair + 1) * step, parts[0] + parts[1]);
      store(out + (2 * pair + 2) * step, parts[0] - parts[1]);
    }
    store(out + 7 * step, terms[Terms - 1]);
  }
};

// The transpose of Evaluate.
template <bool Scaled>
struct Collect {
  template <int Terms>
  static AFFECTCORE_INLINE void run(const float* in, Index in_step, float* out, Index step) {
    Floats parts[3][2];
    AFFECTCORE_UNROLL for (int pair = 0; pair < 3; ++pair) {
      const Floats plus = load(in + (2 * pair + 1) * in_step);
      const Floats minus = load(in + (2 * pair + 2) * in_step);
      parts[pair][0] = plus + minus;
      parts[pair][1] = plus - minus;
    }
    AFFECTCORE_UNROLL for (int i = 0; i < Terms; ++i) {
      Floats sum = coefficient(0, i, Scaled) * parts[0][i % 2] +
                   coefficient(1, i, Scaled) * parts[1][i % 2] +
                   coefficient(2, i, Scaled) * parts[2][i % 2];
      if (i == 0) sum += Scaled ? -load(in) : load(in);
      if (i == Terms - 1) sum += load(in + 7 * in_step);
      store(out + i * step, sum);
    }
  }
};

using Pixels = Separable<Interpolate, true>;
using Taps = Separable<Evaluate<true>, true>;
using TapsBack = Separable<Collect<true>, false>;
using Outputs = Separable<Evaluate<false>, true>;
using OutputsBack = Separable<Collect<false>, false>;

}  // namespace affectcore::AFFECTCORE_LEVEL
