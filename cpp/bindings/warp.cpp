#include "kernels/warp.hpp"

#include <cmath>

#include "bindings/checks.hpp"

namespace affectcore::bindings {
namespace {

// Counts rather than stops early, so that the loop vectorises.
template <class T, class Test>
bool all_of(const T* values, Index count, Test test) {
  Index failures = 0;
  for (Index i = 0; i < count; ++i) failures += !test(values[i]);
  return failures == 0;
}

template <class Pixel>
py::array warp_as(const py::array& array, const Meshes& meshes, Index height, Index width,
                  int threads) {
  const auto step = [&](int axis) { return array.strides(axis) / Index{sizeof(Pixel)}; };
  const Images<Pixel> images{static_cast<const Pixel*>(array.data()),
                             extents_of<ImageAxes>(array),
                             {step(0), step(1), step(2), step(3)}};
  Output<float> out({images.count, height, width, images.channels});
  float* pixels = out.mutable_data();
  compute([&](auto level) { warp(level, images, meshes, pixels, height, width, threads); });
  require(std::is_integral_v<Pixel> ||
              all_of(pixels, out.size(), [](float value) { return std::isfinite(value); }),
          "image holds NaN or infinity inside the source mesh");
  return std::move(out);
}

py::array warp_images(const py::array& images, const Input<double>& source,
                      const Input<double>& target, const Input<std::int64_t>& triangles,
                      Index height, Index width, int threads) {
  constexpr Index kMaxSide = 1 << 16;
  require_shape(images, "images", {kAny, kAny, kAny, kAny});
  require_shape(source, "source", {images.shape(0), kAny, 2});
  require_shape(target, "target", {images.shape(0), source.shape(1), 2});
  require_shape(triangles, "triangles", {kAny, 3});
  require(std::min(height, width) > 0 &&
              std::max({height, width, images.shape(1), images.shape(2)}) <= kMaxSide,
          "the sides of the image and of the output must be from 1 to 65,536 pixels");
  const Meshes meshes{source.data(), target.data(), triangles.data(), source.shape(1),
                      triangles.shape(0)};
  const auto is_near = [](double coordinate) { return std::abs(coordinate) <= 1e9; };
  require(all_of(meshes.source, source.size(), is_near) &&
              all_of(meshes.target, target.size(), is_near),
          "source and target must hold finite points, within 1e9 pixels of the origin");
  if (!all_of(meshes.triangles, triangles.size(),
              [&](std::int64_t index) { return (index >= 0) & (index < meshes.points); })) {
    throw py::value_error("a triangle's index is out of range: the points are numbered 0 to " +
                          std::to_string(meshes.points - 1));
  }

  if (images.flags() & py::detail::npy_api::NPY_ARRAY_ALIGNED_) {
    if (py::isinstance<py::array_t<std::uint8_t>>(images)) {
      return warp_as<std::uint8_t>(images, meshes, height, width, threads);
    }
    if (py::isinstance<py::array_t<float>>(images)) {
      return warp_as<float>(images, meshes, height, width, threads);
    }
    if (py::isinstance<py::array_t<double>>(images)) {
      return warp_as<double>(images, meshes, height, width, threads);
    }
  }
  return warp_as<float>(images.attr("astype")("float32"), meshes, height, width, threads);
}

}  // namespace

void register_warp(py::module_& module) { module.def("warp", &warp_images); }

}  // namespace affectcore::bindings
