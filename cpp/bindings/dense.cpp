#include "kernels/dense.hpp"

#include "bindings/checks.hpp"

namespace affectcore::bindings {
namespace {

Dense new_dense(const Input<float>& weights, const Input<float>& bias, Activation activation) {
  require_shape(weights, "weights", {kAny, kAny});
  require_shape(bias, "bias", {weights.shape(0)});
  const auto right = view_of(weights).transposed();
  return compute([&](auto level) { return make_dense(level, right, bias.data(), activation); });
}

void run_dense(const Dense& layer, const Input<float>& x, Output<float>& out, int threads) {
  require_shape(x, "x", {kAny, layer.weights.rows});
  require_shape(out, "out", {x.shape(0), layer.weights.cols});
  compute(
      [&, to = writable(out)](auto level) { apply_dense(level, layer, view_of(x), to, threads); });
}

void normal_equations(const Input<float>& h, const Input<float>& y, Output<double>& gram,
                      Output<double>& cross, int threads) {
  require_shape(h, "h", {kAny, kAny});
  require_shape(y, "y", {h.shape(0), kAny});
  require_shape(gram, "gram", {h.shape(1), h.shape(1)});
  require_shape(cross, "cross", {y.shape(1), h.shape(1)});
  compute([&, square = writable(gram), mixed = writable(cross)](auto level) {
    add_normal_equations(level, view_of(h), view_of(y), square, mixed, threads);
  });
}

void slope_gram(const Input<float>& h, Activation activation, Output<double>& gram, int threads) {
  require_shape(h, "h", {kAny, kAny});
  require_shape(gram, "gram", {h.shape(1), h.shape(1)});
  compute([&, square = writable(gram)](auto level) {
    add_slope_gram(level, view_of(h), activation, square, threads);
  });
}

}  // namespace

void register_dense(py::module_& module) {
  py::enum_<Activation>(module, "Activation")
      .value("identity", Activation::identity)
      .value("relu", Activation::relu)
      .value("tanh", Activation::tanh)
      .value("sigmoid", Activation::sigmoid);
  py::class_<Dense>(module, "Dense")
      .def(py::init(&new_dense))
      .def("run", &run_dense, "x"_a, "out"_a.noconvert(), "threads"_a);
  module.def("add_normal_equations", &normal_equations, "h"_a, "y"_a, "gram"_a.noconvert(),
             "cross"_a.noconvert(), "threads"_a);
  module.def("add_slope_gram", &slope_gram, "h"_a, "activation"_a, "gram"_a.noconvert(),
             "threads"_a);
}

}  // namespace affectcore::bindings
