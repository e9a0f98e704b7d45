#include "kernels/kalman.hpp"

#include <tuple>

#include "bindings/checks.hpp"

namespace affectcore::bindings {
namespace {

// Weights, bias and readout.
using MapArrays = std::tuple<Input<double>, Input<double>, Input<double>>;

StateMap map_of(const MapArrays& arrays, Index n, Index outputs) {
  const auto& [weights, bias, readout] = arrays;
  const Index hidden = bias.size();
  require(weights.ndim() == 2 && weights.shape(0) == hidden && weights.shape(1) == n,
          "a filter's hidden layer does not fit its state");
  require_shape(readout, "readout", {outputs, hidden + n + 1});
  require(outputs <= hidden + n + 1, "a filter's readout has more rows than columns");
  return {view_of(weights), bias.data(), view_of(readout)};
}

// A model, and the arrays that it points into.
struct Kalman {
  Kalman(MapArrays increment, MapArrays observation, Input<double> projection,
         Input<double> process_noise, Input<double> prior_mean, Input<double> prior_cov,
         Index iterations, double horizon)
      : owned(py::make_tuple(increment, observation, projection, process_noise, prior_mean,
                             prior_cov)),
        n(prior_mean.size()) {
    require_shape(projection, "projection", {kAny, kAny});
    require_shape(prior_mean, "prior_mean", {kAny});
    require_shape(prior_cov, "prior_cov", {n, n});
    require_shape(process_noise, "Q", {n, n});
    require(1 <= iterations && iterations <= 1000 && 0 < horizon && horizon <= 1e6,
            "a filter's iterations or rate is out of range");
    model = {map_of(increment, n, n),
             map_of(observation, n, projection.shape(1)),
             view_of(projection),
             process_noise.data(),
             prior_mean.data(),
             prior_cov.data(),
             iterations,
             horizon};
  }

  py::tuple run(const Input<double>& y, const Input<double>& steps, const Input<double>& noise,
                const Input<double>& start_mean, const Input<double>& start_cov, bool smoothed,
                int threads) const {
    require_shape(y, "y", {kAny, model.projection.rows});
    const Index count = y.shape(0);
    require_shape(steps, "timestamps", {count});
    require_shape(noise, "noise", {count});
    require_shape(start_mean, "mean", {n});
    require_shape(start_cov, "cov", {n, n});
    Output<double> mean({count, n}), cov({count, n, n});
    const Beliefs out{mean.mutable_data(), cov.mutable_data()};
    compute([&](auto level) {
      const Index kept = smoothed ? count * n : 0;
      const Buffer<double> means(kept), covs(kept * n), crosses(kept * n);
      const Predictions predictions{{means.data(), covs.data()}, crosses.data()};
      run_filter(level, model, Frames{view_of(y), steps.data(), noise.data()}, start_mean.data(),
                 start_cov.data(), out, smoothed ? &predictions : nullptr, threads);
      if (smoothed) smooth(out, predictions, count, n);
    });
    return py::make_tuple(mean, cov);
  }

  py::object owned;
  Index n;
  KalmanModel model;
};

}  // namespace

void register_kalman(py::module_& module) {
  py::class_<Kalman>(module, "Kalman")
      .def(py::init<MapArrays, MapArrays, Input<double>, Input<double>, Input<double>,
                    Input<double>, Index, double>())
      .def("run", &Kalman::run);
}

}  // namespace affectcore::bindings
