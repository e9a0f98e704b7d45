#include "kernels/network.hpp"

#include <cmath>
#include <limits>

#include "kernels/parallel.hpp"
#include "kernels/simd/tile.hpp"

namespace affectcore {
namespace {

// A map in working memory, of which row `top` starts at `origin`.
struct View {
  float* origin;
  Index top, height, width, depth, row_step;

  View(const Map& map, float* memory, Index first_row = 0)
      : origin(memory + map.offset + map.halo * (map.row_step() + map.depth)),
        top(map.banded ? first_row : 0),
        height(map.height),
        width(map.width),
        depth(map.depth),
        row_step(map.row_step()) {}

  float* at(Index y, Index x) const { return origin + (y - top) * row_step + x * depth; }
};

// One layer's work on output rows [top, bottom).
struct Step {
  const Layer& layer;
  View in, out, residual;
  const float *bias, *leak, *weights;
  Index top, bottom;

  Step(const Plan& plan, Index index, float* memory, Index first_row, Index end_row)
      : layer(plan.layers[index]),
        in(plan.maps[layer.source], memory, first_row),
        out(plan.maps[index + 1], memory, first_row),
        residual(plan.maps[std::max<Index>(layer.residual, 0)], memory),
        bias(plan.parameters[index].data()),
        leak(bias + out.depth),
        weights(leak + out.depth),
        top(first_row),
        bottom(end_row) {
    if (layer.residual < 0) residual.depth = 0;
  }

  const float* window(Index y, Index x) const {
    return in.at(y * layer.stride - layer.pad_before, x * layer.stride - layer.pad_before);
  }

  // Adds bias and residual to one vector of channels, for Count neighbouring pixels; rectifies
  // and stores them. value(i) is pixel i's.
  template <int Count, class Value>
  AFFECTCORE_INLINE void finish(Index y, Index x, Index c, Value&& value) const {
    const Floats offset = load(bias + c), below = load(leak + c), zero(0);
    const Index out_step = out.depth, added_step = residual.depth;
    float* to = out.at(y, x) + c;
    const float* added = c < added_step ? residual.at(y, x) + c : nullptr;
    AFFECTCORE_UNROLL for (int i = 0; i < Count; ++i) {
      Floats sum = value(i) + offset;
      if (added) sum += load(added + i * added_step);
      store(to + i * out_step, xsimd::fma(xsimd::min(sum, zero), below, xsimd::max(sum, zero)));
    }
  }
};

template <int Vectors>
void convolve_panel(const Step& step, Index channel) {
  const Index size = step.layer.size, run = size * step.in.depth;
  const Index pixel_step = step.layer.stride * step.in.depth;
  const float* panel = step.weights + channel * size * run;
  for (Index y = step.top; y < step.bottom; ++y) {
    cover_rows<kTallest<Vectors>>(step.out.width, [&](Index x, auto pixels) {
      Tile<float, pixels, Vectors> tile;
      const float* window = step.window(y, x);
      for (Index dy = 0; dy < size; ++dy) {
        tile.add_product(window + dy * step.in.row_step, pixel_step, 1,
                         panel + dy * run * Vectors * kWide, Vectors * kWide, run);
      }
      AFFECTCORE_UNROLL for (int v = 0; v < Vectors; ++v) {
        step.finish<pixels>(y, x, channel + v * kWide, [&](int i) { return tile.sum[i][v]; });
      }
    });
  }
}

void convolve(const Step& step) {
  for (Index c = 0; c < step.out.depth; c += kPanel<float>) {
    with_constant<kTileVectors>((step.out.depth - c) / kWide,
                                [&](auto vectors) { convolve_panel<vectors>(step, c); });
  }
}

// Size and Stride are those of the layer, or 0 to read them from it.
template <int Size, int Stride>
void depthwise(const Step& step) {
  const Index size = Size ? Size : step.layer.size, stride = Stride ? Stride : step.layer.stride;
  const Index depth = step.in.depth, row_step = step.in.row_step;
  for (Index y = step.top; y < step.bottom; ++y) {
    cover_rows<6>(step.out.width, [&](Index x, auto pixels) {
      constexpr int kPixels = pixels;
      const float* window = step.window(y, x);
      for (Index c = 0; c < depth; c += kWide) {
        Tile<float, pixels, 1> tile;
        for (Index dy = 0; dy < size; ++dy) {
          for (Index dx = 0; dx < size; ++dx) {
            const Floats weight = load(step.weights + (dy * size + dx) * depth + c);
            AFFECTCORE_UNROLL for (int i = 0; i < kPixels; ++i) {
              const Floats value = load(window + dy * row_step + (i * stride + dx) * depth + c);
              tile.sum[i][0] = xsimd::fma(value, weight, tile.sum[i][0]);
            }
          }
        }
        step.finish<pixels>(y, x, c, [&](int i) { return tile.sum[i][0]; });
      }
    });
  }
}

// Writes the largest or the mean of a block of pixels to the output pixel (y, x).
template <bool Largest>
AFFECTCORE_INLINE void pool_block(const Step& step, const float* block, Index rows, Index cols,
                                  Index y, Index x) {
  const Floats share(Largest ? 1.f : 1.f / static_cast<float>(rows * cols));
  for (Index c = 0; c < step.out.depth; c += kWide) {
    Floats total(Largest ? std::numeric_limits<float>::lowest() : 0.f);
    for (Index dy = 0; dy < rows; ++dy) {
      for (Index dx = 0; dx < cols; ++dx) {
        const Floats value = load(block + dy * step.in.row_step + dx * step.in.depth + c);
        total = Largest ? xsimd::max(total, value) : total + value;
      }
    }
    step.finish<1>(y, x, c, [&](int) { return total * share; });
  }
}

template <bool Largest>
void pool(const Step& step) {
  const auto slide = [&](auto size) {
    for (Index y = step.top; y < step.bottom; ++y) {
      for (Index x = 0; x < step.out.width; ++x) {
        pool_block<Largest>(step, step.window(y, x), size, size, y, x);
      }
    }
  };
  if (step.layer.size > 3) return slide(step.layer.size);
  with_constant<3>(step.layer.size, slide);
}

// Maxima over grids of size², (size / 2)², ... 1 bins. Bins overlap where the map does not divide.
void pyramid(const Step& step) {
  const Index height = step.in.height, width = step.in.width;
  Index bin = 0;
  for (Index grid = step.layer.size; grid > 0; grid /= 2) {
    for (Index i = 0; i < grid; ++i) {
      for (Index j = 0; j < grid; ++j) {
        const Index top = i * height / grid, left = j * width / grid;
        pool_block<true>(step, step.in.at(top, left), ceil_div((i + 1) * height, grid) - top,
                         ceil_div((j + 1) * width, grid) - left, 0, bin++);
      }
    }
  }
}

// Doubles each side bilinearly, with pixel centres at halves.
void upsample(const Step& step) {
  const auto neighbour = [](Index i, Index extent) {
    return std::clamp<Index>(i / 2 + (i % 2 ? 1 : -1), 0, extent - 1);
  };
  for (Index y = step.top; y < step.bottom; ++y) {
    for (Index x = 0; x < step.out.width; ++x) {
      const Index far_y = neighbour(y, step.in.height), far_x = neighbour(x, step.in.width);
      const float *nearest = step.in.at(y / 2, x / 2), *across = step.in.at(y / 2, far_x);
      const float *down = step.in.at(far_y, x / 2), *diagonal = step.in.at(far_y, far_x);
      for (Index c = 0; c < step.out.depth; c += kWide) {
        step.finish<1>(y, x, c, [&](int) {
          return (9.f * load(nearest + c) + 3.f * (load(across + c) + load(down + c)) +
                  load(diagonal + c)) *
                 0.0625f;
        });
      }
    }
  }
}

void run_step(const Step& step) {
  switch (step.layer.operation) {
    case Operation::convolve:
      return convolve(step);
    case Operation::depthwise:
      return step.layer.size == 3 && step.layer.stride == 1 ? depthwise<3, 1>(step)
                                                            : depthwise<0, 0>(step);
    case Operation::max_pool:
      return pool<true>(step);
    case Operation::mean_pool:
      return pool<false>(step);
    case Operation::pyramid:
      return pyramid(step);
    case Operation::upsample:
      return upsample(step);
  }
}

void clear_halo(const Map& map, float* memory) {
  if (map.halo == 0) return;
  const View view(map, memory);
  float* gap = memory + map.offset;
  for (Index y = 0; y < map.height; ++y) {
    std::fill(gap, view.at(y, 0), 0.f);
    gap = view.at(y, map.width);
  }
  std::fill(gap, memory + map.offset + map.floats(), 0.f);
}

void run_layers(const Plan& plan, float* memory) {
  for (Index i = 0; i < static_cast<Index>(plan.layers.size()); ++i) {
    const Map& result = plan.maps[i + 1];
    if (!result.banded) {
      clear_halo(result, memory);
      run_step(Step(plan, i, memory, 0, result.height));
      continue;
    }
    clear_halo(plan.maps[i + 2], memory);
    for (Index top = 0; top < result.height; top += result.band_rows()) {
      const Index bottom = std::min(top + result.band_rows(), result.height);
      run_step(Step(plan, i, memory, top, bottom));
      run_step(Step(plan, i + 1, memory, top, bottom));
    }
    ++i;
  }
}

template <class Pixel>
void write_input(const Pixel* image, const Map& map, float* memory) {
  const View view(map, memory);
  const Index row = map.width * map.channels;
  if (map.depth == map.channels) {
    clear_halo(map, memory);
    for (Index y = 0; y < map.height; ++y) std::copy_n(image + y * row, row, view.at(y, 0));
    return;
  }
  std::fill_n(memory + map.offset, map.floats(), 0.f);
  for (Index y = 0; y < map.height; ++y) {
    for (Index x = 0; x < map.width; ++x) {
      std::copy_n(image + y * row + x * map.channels, map.channels, view.at(y, x));
    }
  }
}

float* read_output(const Map& map, float* memory, float* out) {
  const View view(map, memory);
  for (Index y = 0; y < map.height; ++y) {
    for (Index x = 0; x < map.width; ++x) out = std::copy_n(view.at(y, x), map.channels, out);
  }
  return out;
}

Buffer<float> pack_parameters(const Layer& layer, const Map& in, const Map& out) {
  const bool full = layer.operation == Operation::convolve;
  const Index taps = layer.weights.empty() ? 0 : layer.size * layer.size;
  const Index inputs = full ? in.channels : 1, padded_inputs = full ? in.depth : 1;
  Buffer<float> packed((2 + taps * padded_inputs) * out.depth, 0);
  std::copy(layer.bias.begin(), layer.bias.end(), packed.data());
  std::fill_n(&packed[out.depth], out.depth, 1.f);
  std::copy(layer.leak.begin(), layer.leak.end(), &packed[out.depth]);

  const Index panel = full ? kPanel<float> : out.depth;
  for (Index left = 0; left < out.channels; left += panel) {
    const Index width = std::min(panel, out.depth - left);
    float* to = packed.data() + 2 * out.depth + left * taps * padded_inputs;
    for (Index tap = 0; tap < taps; ++tap) {
      for (Index i = 0; i < inputs; ++i) {
        std::copy_n(&layer.weights[(tap * inputs + i) * out.channels + left],
                    std::min(width, out.channels - left), to + (tap * padded_inputs + i) * width);
      }
    }
  }
  return packed;
}

}  // namespace

template <>
Plan plan_network(Level, std::vector<Layer> layers, std::vector<Index> outputs, Map input) {
  Plan plan(std::move(layers), std::move(outputs), input, kWide);
  for (std::size_t i = 0; i < plan.layers.size(); ++i) {
    Layer& layer = plan.layers[i];
    plan.parameters.push_back(pack_parameters(layer, plan.maps[layer.source], plan.maps[i + 1]));
    layer.weights = std::vector<float>();
  }
  return plan;
}

template <class AnyLevel, class Pixel>
void run_network(AnyLevel, const Plan& plan, const Pixel* images, Index count, float* out,
                 int threads) {
  const Map& input = plan.maps[0];
  parallel_for(count, threads, [&](Index n) {
    static thread_local Buffer<float> scratch;
    float* memory = scratch.reserve(plan.working_floats);
    write_input(images + n * input.height * input.width * input.channels, input, memory);
    run_layers(plan, memory);
    float* to = out + n * plan.output_floats;
    for (Index output : plan.outputs) to = read_output(plan.maps[output], memory, to);
  });
}

template void run_network(Level, const Plan&, const std::uint8_t*, Index, float*, int);
template void run_network(Level, const Plan&, const float*, Index, float*, int);

}  // namespace affectcore
