#include "kernels/parallel.hpp"
#include "kernels/simd/tile.hpp"
#include "kernels/simd/transpose.hpp"
#include "kernels/simd/unfold.hpp"

namespace affectcore {
namespace {

// The pixels and channels that are unfolded together. A block that few filters read stays in the
// first-level cache. Else it fills the second, so that the weights are fetched less often.
struct Blocking {
  Blocking(Index all_channels, const Window& window, Index outputs) {
    const Index floats = outputs <= 32 ? 8 << 10 : 112 << 10;
    pixels = std::clamp<Index>(floats / window.taps() / kPanel<float> * kPanel<float>,
                               kPanel<float>, 256);
    const Index most = std::max<Index>(1, floats / pixels / window.taps());
    channels = ceil_div(all_channels, ceil_div(all_channels, most));
  }

  Index pixels, channels;
};

double work_of(const PlanarVolume<const float>& x, const Window& window, Index outputs) {
  return 1.0 * x.size() * window.taps() * (outputs + 8);
}

// The columns from `left` of `gradient`, as a panel with a row for each pixel of `runs`.
void turn(const PlanarVolume<const float>& gradient, const std::vector<Run>& runs, Index left,
          Index width, float* panel) {
  for (Index j = 0; j < width && left + j < gradient.channels; j += kWide) {
    float* to = panel + j;
    for (const Run& run : runs) {
      const float* from = gradient.at(run.clip, left + j) + run.first;
      each_column({from, {gradient.channels - left - j, run.count}, {gradient.plane(), 1}},
                  [=](int pixel, Floats column) { store(to + pixel * width, column); });
      to += kWide * width;
    }
  }
}

}  // namespace

// Lanes run along the pixels, so the weights are read as they lie, and few channels waste none.
template <>
void direct_conv3d(Level, const PlanarVolume<const float>& x, const float* weights,
                   const float* bias, const Window& window, bool backwards,
                   const PlanarVolume<float>& out, int threads) {
  const Blocking blocking(x.channels, window, out.channels);
  const Index taps = window.taps(), chunk = blocking.channels;
  const Index out_step = backwards ? taps : x.channels * taps;
  const Index in_step = backwards ? out.channels * taps : taps;
  threads = threads_for(work_of(x, window, out.channels), threads);
  const Index runs = Unfolder::runs_in(x), panels = ceil_div(runs, kTileVectors);
  const Index strips =
      std::min(panels, round_up(ceil_div(panels * kPanel<float>, blocking.pixels), threads));
  const Index tasks = std::min<Index>(strips, 4 * threads);

  parallel_for(tasks, threads, [&](Index task) {
    Unfolder unfolder(x, window, backwards);
    const Index panel_step = chunk * taps * kPanel<float>;
    const Buffer<float> block(ceil_div(panels, strips) * panel_step);
    for (Index n = task * strips / tasks; n < (task + 1) * strips / tasks; ++n) {
      const auto& strip = unfolder.strip(n * panels / strips * kTileVectors,
                                         std::min(runs, (n + 1) * panels / strips * kTileVectors));
      const Index count = static_cast<Index>(strip.size());
      for (Index c = 0; c < x.channels; c += chunk) {
        const Index channels = std::min(chunk, x.channels - c);
        unfolder.unfold(c, channels, block.data(), kPanel<float>, [panel_step](std::size_t run) {
          return run / kTileVectors * panel_step + run % kTileVectors * kWide;
        });
        // Backwards, the taps of one channel lie together, but apart from those of the next.
        const Index depth = backwards && taps > 1 ? taps : channels * taps;
        cover_rows<kTileRows>(out.channels, [&](Index k, auto high) {
          for (Index first = 0; first < count; first += kTileVectors) {
            with_constant<kTileVectors>(count - first, [&](auto wide) {
              const float* panel = &block[first / kTileVectors * panel_step];
              const float* filter = weights + k * out_step + c * in_step;
              Tile<float, high, wide> tile;
              for (Index i = 0; i < channels * taps; i += depth, filter += in_step) {
                tile.add_product(filter, out_step, taps > 1 ? 1 : in_step,
                                 panel + i * kPanel<float>, kPanel<float>, depth);
              }
              tile.each([=, tile_runs = &strip[first]](int r, Index j, Floats sum) {
                const Run& run = tile_runs[j / kWide];
                float* to = out.at(run.clip, k + r) + run.first;
                store(to, sum + (c ? load(to, run.count) : Floats(bias[k + r])), run.count);
              });
            });
          }
        });
      }
    }
  });
}

template <>
void direct_weight_gradient(Level, const PlanarVolume<const float>& x,
                            const PlanarVolume<const float>& gradient, const Window& window,
                            float* out, int threads) {
  const Index taps = window.taps(), outputs = gradient.channels, width = panel_width(outputs);
  const Blocking blocking(x.channels, window, std::max<Index>(outputs, 64));
  const Index chunk = blocking.channels, chunks = ceil_div(x.channels, chunk);
  const Index runs = Unfolder::runs_in(x), strips = ceil_div(runs * kWide, blocking.pixels);
  // The number of partial sums does not depend on `threads`, and so nor does the result.
  const Index parts = std::min(strips, ceil_div(16, chunks));
  const Index size = (x.channels * taps + 1) * outputs;
  const Buffer<float> partial((parts - 1) * size);

  parallel_for(parts * chunks, threads_for(work_of(x, window, outputs), threads), [&](Index task) {
    const Index part = task / chunks, c = task % chunks * chunk;
    const Index channels = std::min(chunk, x.channels - c);
    // The bias is one more weight, on an input of 1.
    const Index rows = channels * taps + (c + channels == x.channels);
    float* sums = (part ? &partial[(part - 1) * size] : out) + c * taps * outputs;
    const Index step = blocking.pixels + kMaxLanes;
    const Buffer<float> block(rows * step), panel(blocking.pixels * width);
    std::fill_n(&block[(rows - 1) * step], blocking.pixels, 1.f);
    Unfolder unfolder(x, window, false);

    const Index start = part * strips / parts;
    for (Index n = start; n < (part + 1) * strips / parts; ++n) {
      const auto& strip = unfolder.strip(n * runs / strips, (n + 1) * runs / strips);
      unfolder.unfold(c, channels, block.data(), step, [](std::size_t run) { return run * kWide; });
      for (Index k = 0; k < outputs; k += width) {
        turn(gradient, strip, k, width, panel.data());
        cover_panel(rows, ceil_div(outputs - k, kWide), [&](Index top, auto high, auto wide) {
          Tile<float, high, wide> tile;
          tile.add_product(&block[top * step], step, 1, panel.data(), width,
                           static_cast<Index>(strip.size()) * kWide);
          tile.each([=](int r, Index j, Floats sum) {
            float* to = sums + (top + r) * outputs + k + j;
            const Index lanes = outputs - k - j;
            store(to, n == start ? sum : sum + load(to, lanes), lanes);
          });
        });
      }
    }
  });
  for (Index part = 1; part < parts; ++part) {
    for (Index i = 0; i < size; ++i) out[i] += partial[(part - 1) * size + i];
  }
}

}  // namespace affectcore
