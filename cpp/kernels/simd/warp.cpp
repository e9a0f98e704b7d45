#include "kernels/warp.hpp"

#include <cmath>

#include "kernels/parallel.hpp"
#include "kernels/simd/vector.hpp"

namespace affectcore {
namespace {

constexpr Index kBandRows = 128;
constexpr float kOutside = -2;  // a coordinate from which no pixel is within reach

// For each pixel in a band of output rows, the source point that it shows.
struct Lookup {
  float *x, *y;
  Index top, rows, width, step;
};

struct Point {
  double x, y;
};

// An affine function of the pixel's position, counted from the corner of a triangle's box.
struct Plane {
  double value, per_x, per_y;

  Floats row_start(Floats columns) const {
    return xsimd::fma(columns, Floats(static_cast<float>(per_x)),
                      Floats(static_cast<float>(value)));
  }
  Floats down(Floats start, Floats rows) const {
    return xsimd::fma(rows, Floats(static_cast<float>(per_y)), start);
  }
};

void draw(const Point (&from)[3], const Point (&to)[3], const Lookup& lookup) {
  // Edges are widened by more than float32 can err, so that neighbours leave no crack.
  constexpr double kSlack = 2e-5;
  const auto first = [](double a, double b, double c, double low) {
    return std::max(std::ceil(std::min({a, b, c}) - kSlack), low);
  };
  const auto last = [](double a, double b, double c, double high) {
    return std::min(std::floor(std::max({a, b, c}) + kSlack), high);
  };
  const double left = first(to[0].x, to[1].x, to[2].x, 0.0);
  const double right = last(to[0].x, to[1].x, to[2].x, lookup.width - 1.0);
  const double top = first(to[0].y, to[1].y, to[2].y, static_cast<double>(lookup.top));
  const double bottom = last(to[0].y, to[1].y, to[2].y, lookup.top + lookup.rows - 1.0);
  const double area =
      (to[1].x - to[0].x) * (to[2].y - to[0].y) - (to[2].x - to[0].x) * (to[1].y - to[0].y);
  if (left > right || top > bottom || std::abs(area) < kSlack) return;

  const double inverse = 1 / area, slack = kSlack * (1 + (right - left + bottom - top) / 64);
  Plane inside[3], x{}, y{};
  AFFECTCORE_UNROLL for (int i = 0; i < 3; ++i) {
    const Point &p = to[(i + 1) % 3], &q = to[(i + 2) % 3];
    const double per_x = (p.y - q.y) * inverse, per_y = (q.x - p.x) * inverse;
    const double weight = (left - p.x) * per_x + (top - p.y) * per_y;
    inside[i] = {weight + slack * (std::abs(per_x) + std::abs(per_y)), per_x, per_y};
    x = {x.value + weight * from[i].x, x.per_x + per_x * from[i].x, x.per_y + per_y * from[i].x};
    y = {y.value + weight * from[i].y, y.per_x + per_x * from[i].y, y.per_y + per_y * from[i].y};
  }

  const auto width = static_cast<Index>(right - left) + 1;
  const auto height = static_cast<Index>(bottom - top) + 1;
  const Index corner = (static_cast<Index>(top) - lookup.top) * lookup.step + Index(left);
  for (Index column = 0; column < width; column += kWide) {
    const Floats columns = ramp() + Floats(static_cast<float>(column));
    const auto in_box = columns < Floats(static_cast<float>(width));
    const Floats a = inside[0].row_start(columns), b = inside[1].row_start(columns);
    const Floats c = inside[2].row_start(columns);
    const Floats x_start = x.row_start(columns), y_start = y.row_start(columns);
    Floats rows(0);
    for (Index row = 0; row < height; ++row, rows += Floats(1)) {
      const Floats least = xsimd::min(xsimd::min(inside[0].down(a, rows), inside[1].down(b, rows)),
                                      inside[2].down(c, rows));
      const auto covered = in_box & (least >= Floats(0));
      const Index at = corner + row * lookup.step + column;
      store(lookup.x + at, xsimd::select(covered, x.down(x_start, rows), load(lookup.x + at)));
      store(lookup.y + at, xsimd::select(covered, y.down(y_start, rows), load(lookup.y + at)));
    }
  }
}

// Bilinear samples of one channel at a vector of points. The image is surrounded by zeros.
template <class Pixel>
AFFECTCORE_INLINE Floats sample(const Images<Pixel>& images, const Pixel* plane, Floats x,
                                Floats y) {
  struct Axis {
    Floats weights[2];
    std::int32_t at[2][kWide];

    AFFECTCORE_INLINE Axis(Floats position, Index extent) {
      const Floats end(static_cast<float>(extent)), low = xsimd::floor(position);
      AFFECTCORE_UNROLL for (int i = 0; i < 2; ++i) {
        const Floats index = low + Floats(static_cast<float>(i));
        const auto exists = (index >= Floats(0)) & (index < end);
        weights[i] = xsimd::select(exists, Floats(1) - xsimd::abs(position - index), Floats(0));
        store(at[i], xsimd::batch_cast<std::int32_t>(xsimd::select(exists, index, Floats(0))));
      }
    }
  };
  const Axis across(x, images.width), down(y, images.height);
  float corners[2][2][kWide];
  for (Index lane = 0; lane < kWide; ++lane) {
    AFFECTCORE_UNROLL for (int i = 0; i < 2; ++i) {
      const Pixel* row = plane + down.at[i][lane] * images.step.height;
      AFFECTCORE_UNROLL for (int j = 0; j < 2; ++j) {
        corners[i][j][lane] = static_cast<float>(row[across.at[j][lane] * images.step.width]);
      }
    }
  }
  Floats sum(0);
  AFFECTCORE_UNROLL for (int i = 0; i < 2; ++i) {
    AFFECTCORE_UNROLL for (int j = 0; j < 2; ++j) {
      // A pixel without weight must not count, even if it is NaN.
      const Floats weight = down.weights[i] * across.weights[j];
      sum += xsimd::select(weight > Floats(0), weight * load(corners[i][j]), Floats(0));
    }
  }
  return sum;
}

template <class Pixel>
void resample(const Images<Pixel>& images, const Pixel* image, const Lookup& lookup, float* out) {
  for (Index row = 0; row < lookup.rows; ++row) {
    for (Index column = 0; column < lookup.width; column += kWide) {
      const Index at = row * lookup.step + column, count = lookup.width - column;
      const Floats x = load(lookup.x + at), y = load(lookup.y + at);
      const bool blank = xsimd::all(x <= Floats(kOutside));
      float* pixels = out + (row * lookup.width + column) * images.channels;
      for (Index c = 0; c < images.channels; ++c) {
        const Floats values =
            blank ? Floats(0) : sample(images, image + c * images.step.channels, x, y);
        if (images.channels == 1) {
          store(pixels, values, count);
          continue;
        }
        float lanes[kWide];
        store(lanes, values);
        for (Index i = 0; i < std::min(count, kWide); ++i) {
          pixels[i * images.channels + c] = lanes[i];
        }
      }
    }
  }
}

}  // namespace

template <class AnyLevel, class Pixel>
void warp(AnyLevel, const Images<Pixel>& images, const Meshes& meshes, float* out, Index height,
          Index width, int threads) {
  const Index bands = ceil_div(height, kBandRows), step = width + kWide;
  const double work = images.count * (50.0 * height * width + 500.0 * meshes.triangle_count);
  parallel_for(images.count * bands, threads_for(work, threads), [&](Index task) {
    const Index item = task / bands, top = task % bands * kBandRows;
    const Index rows = std::min(kBandRows, height - top);
    static thread_local Buffer<float> scratch;
    std::fill_n(scratch.reserve(2 * rows * step), 2 * rows * step, kOutside);
    const Lookup lookup{&scratch[0], &scratch[rows * step], top, rows, width, step};

    for (Index t = 0; t < meshes.triangle_count; ++t) {
      Point from[3], to[3];
      for (int i = 0; i < 3; ++i) {
        const Index at = 2 * (item * meshes.points + meshes.triangles[3 * t + i]);
        from[i] = {meshes.source[at], meshes.source[at + 1]};
        to[i] = {meshes.target[at], meshes.target[at + 1]};
      }
      draw(from, to, lookup);
    }
    resample(images, images.at(item), lookup,
             out + (item * height + top) * width * images.channels);
  });
}

template void warp(Level, const Images<std::uint8_t>&, const Meshes&, float*, Index, Index, int);
template void warp(Level, const Images<float>&, const Meshes&, float*, Index, Index, int);
template void warp(Level, const Images<double>&, const Meshes&, float*, Index, Index, int);

}  // namespace affectcore
