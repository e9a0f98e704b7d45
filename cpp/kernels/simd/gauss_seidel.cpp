// Eq 16, on one vector of frequencies at a time, so that all its sweeps run from the cache.
#include "kernels/parallel.hpp"
#include "kernels/simd/vector.hpp"
#include "kernels/spectral.hpp"

namespace affectcore {
namespace {

struct Complex {
  Doubles real, imaginary;

  static Complex read(const double* cells, Index cell) {
    return {load(cells + cell * kCell), load(cells + cell * kCell + kMaxLanes)};
  }
  void write(double* cells, Index cell) const {
    store(cells + cell * kCell, real);
    store(cells + cell * kCell + kMaxLanes, imaginary);
  }
  Complex conjugate() const { return {real, -imaginary}; }
  Doubles norm() const { return xsimd::fma(real, real, imaginary * imaginary); }
  Complex operator+(Complex z) const { return {real + z.real, imaginary + z.imaginary}; }
  Complex operator-(Complex z) const { return {real - z.real, imaginary - z.imaginary}; }
  Complex operator*(Doubles factor) const { return {real * factor, imaginary * factor}; }
  Complex operator*(Complex z) const {
    return {real * z.real - imaginary * z.imaginary, real * z.imaginary + imaginary * z.real};
  }
};

// Writes A w = B with each row divided by its diagonal. Row k holds B(k), and then the columns
// from k + 1 round to k - 1, so that the value which was updated last is needed last.
void assemble(const SpectralSystem& system, const double* sums, const double* encoder,
              Index channel, Complex* rows) {
  const SumLayout layout = system.layout;
  const Index size = layout.filters;
  for (Index k = 0; k < size; ++k) {
    const Complex scaled = Complex::read(encoder, k).conjugate() * Doubles(system.regularization);
    for (Index l = 0; l <= k; ++l) {
      const Complex entry =
          Complex::read(sums, layout.hidden(k, l)) +
          Complex::read(sums, layout.slopes(k, l)) * scaled * Complex::read(encoder, l);
      rows[l * size + k - l] = entry.conjugate();
      rows[k * size + (l == k ? 0 : size + l - k)] = entry;
    }
  }
  for (Index k = 0; k < size; ++k) {
    Complex* row = rows + k * size;
    // A filter that never fires has an empty row, and keeps a decoder of zero.
    const Doubles inverse = xsimd::select(row->real > Doubles(0), 1.0 / row->real, Doubles(0));
    row[0] = Complex::read(sums, layout.cross(k, channel));
    for (Index l = 0; l < size; ++l) row[l] = row[l] * inverse;
  }
}

// `w` holds the solution twice over, so that no row wraps round.
void sweep(const Complex* rows, Index size, Complex* w, Doubles* norms) {
  for (Index k = 0; k < size; ++k, rows += size) {
    Complex direct = rows[0], crossed{Doubles(0), Doubles(0)};
    for (Index l = 1; l < size; ++l) {
      const Complex a = rows[l], x = w[k + l];
      direct = {xsimd::fnma(a.real, x.real, direct.real),
                xsimd::fnma(a.real, x.imaginary, direct.imaginary)};
      crossed = {xsimd::fma(a.imaginary, x.imaginary, crossed.real),
                 xsimd::fnma(a.imaginary, x.real, crossed.imaginary)};
    }
    const Complex updated = direct + crossed;
    norms[2 * k] += (updated - w[k]).norm();
    norms[2 * k + 1] += updated.norm();
    w[k] = w[k + size] = updated;
  }
}

}  // namespace

template <>
void gauss_seidel(Level, const SpectralSystem& system, Index sweeps, double* decoder,
                  double* progress, int threads) {
  const Index size = system.layout.filters, channels = system.layout.channels;
  const Index tasks = system.rows * channels, records = sweeps * size * 2;
  threads = threads_for(4.0 * tasks * system.row_blocks * kCell * size * size * sweeps, threads);
  parallel_for(tasks, threads, [&](Index task) {
    const Index first = task / channels * system.row_blocks, channel = task % channels;
    Buffer<Complex> rows(size * size), w(2 * size);
    Buffer<Doubles> norms(records, Doubles(0));
    for (Index block = first; block < first + system.row_blocks; ++block) {
      for (Index lane = 0; lane < kMaxLanes; lane += kLanes<double>) {
        const Index start = (block * channels + channel) * size * kCell + lane;
        assemble(system, system.sums + block * system.layout.cells() * kCell + lane,
                 system.encoder + start, channel, rows.data());
        for (Index k = 0; k < size; ++k) w[k] = w[k + size] = Complex::read(decoder + start, k);
        for (Index i = 0; i < sweeps; ++i) sweep(rows.data(), size, w.data(), &norms[i * size * 2]);
        for (Index k = 0; k < size; ++k) w[k].write(decoder + start, k);
      }
    }
    for (Index i = 0; i < records; ++i) progress[task * records + i] = xsimd::reduce_add(norms[i]);
  });
}

}  // namespace affectcore
