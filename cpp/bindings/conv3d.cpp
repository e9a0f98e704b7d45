#include "kernels/conv3d.hpp"

#include "bindings/checks.hpp"

namespace affectcore::bindings {
namespace {

// A filter's taps, and how many come before its centre.
using Extent = std::pair<Index, Index>;

Axis axis_of(Extent extent) {
  require(1 <= extent.first && extent.first <= kTileSide, "a filter has 1 to 8 taps a side");
  return {extent.first, extent.second};
}

Volume<const float> volume_of(const Input<float>& x) {
  require_shape(x, "x", {kAny, kAny, kAny, kAny, kAny});
  return {x.data(), x.shape(0), x.shape(1), x.shape(2), x.shape(3), x.shape(4)};
}

std::pair<Output<float>, bool> transposed(const Input<float>& x, int threads) {
  require_shape(x, "x", {kAny, kAny, kAny});
  Output<float> out({x.shape(0), x.shape(2), x.shape(1)});
  const bool finite = compute([&, to = out.mutable_data()](auto level) {
    return transpose(level, x.data(), x.shape(0), x.shape(1), x.shape(2), to, threads);
  });
  return {out, finite};
}

Output<float> forward(const Input<float>& array, const Input<float>& weights,
                      const Input<float>& bias, Index frames_before, Extent down, Extent across,
                      int threads) {
  const auto x = volume_of(array);
  Window window{0, frames_before, axis_of(down), axis_of(across)};
  require_shape(weights, "weights", {x.channels, kAny, window.down.taps, window.across.taps, kAny});
  require_shape(bias, "bias", {weights.shape(4)});
  window.frames = weights.shape(1);
  Output<float> out({x.clips, x.frames, x.height, x.width, bias.shape(0)});
  const Volume<float> to{out.mutable_data(), x.clips, x.frames, x.height, x.width, bias.shape(0)};
  compute([&](auto level) { conv3d(level, x, weights.data(), bias.data(), window, to, threads); });
  return out;
}

Output<float> weight_gradient(const Input<float>& array, const Input<float>& gradient, Index frames,
                              Index frames_before, Extent down, Extent across, int threads) {
  const auto x = volume_of(array), slope = volume_of(gradient);
  require_shape(gradient, "gradient", {x.clips, x.frames, x.height, x.width, kAny});
  require(frames > 0, "a filter has at least one frame");
  const Window window{frames, frames_before, axis_of(down), axis_of(across)};
  Output<float> out({x.channels, frames, window.down.taps, window.across.taps, slope.channels});
  compute([&, to = out.mutable_data()](auto level) {
    conv3d_weight_gradient(level, x, slope, window, to, threads);
  });
  return out;
}

}  // namespace

void register_conv3d(py::module_& module) {
  module.def("transpose", &transposed);
  module.def("conv3d", &forward);
  module.def("conv3d_weight_gradient", &weight_gradient);
}

}  // namespace affectcore::bindings
