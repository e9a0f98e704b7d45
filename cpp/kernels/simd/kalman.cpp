// Algorithm 1 in information form. Matrices of n columns carry a vector in column n, so that one
// product gives a Jacobian and a value together.
#include "kernels/kalman.hpp"

#include <cmath>
#include <limits>
#include <stdexcept>

#include "kernels/parallel.hpp"
#include "kernels/simd/small.hpp"

namespace affectcore {
namespace {

// A StateMap's [Jacobian | value] at one state.
class Linearised {
 public:
  Linearised(const StateMap& map, bool upper)
      : result(map.readout.rows, map.weights.cols + 1),
        map_(map),
        upper_(upper),
        n_(map.weights.cols),
        units_(map.weights.rows),
        by_unit_(map.weights, n_ + 1),
        by_input_(map.weights.transposed(), units_),
        bias_({map.bias, {1, units_}}, units_),
        hidden_(1, units_),
        last_column_(1, n_ + 1),
        features_(units_ + n_ + 1, n_ + 1) {
    for (Index i = 0; i <= n_; ++i) features_.row(units_ + i)[i] = 1;
    last_column_.row(0)[n_] = 1;
  }

  void evaluate(const double* x) {
    hidden_.assign([&](Index, Index j) {
      Doubles sum = bias_.at(0, j);
      for (Index i = 0; i < n_; ++i) sum = xsimd::fma(Doubles(x[i]), by_input_.at(i, j), sum);
      return 1.0 - 2.0 / (xsimd::exp(xsimd::min(sum + sum, Doubles(80))) + 1.0);
    });
    for (Index i = 0; i < n_; ++i) features_.row(units_ + i)[n_] = x[i];
    const double *hidden = hidden_.row(0), *weights = by_unit_.row(0);
    double* features = features_.row(0);
    for (Index j = 0, step = features_.step, units = units_; j < step; j += kLanes<double>) {
      const Doubles last = last_column_.at(0, j);
      for (Index u = 0; u < units; ++u) {
        const Doubles h(hidden[u]), slope = xsimd::fnma(h, h, Doubles(1));
        store(features + u * step + j, xsimd::fma(slope, load(weights + u * step + j), h * last));
      }
    }
    result.multiply(map_.readout, features_, upper_);
  }

  Small result;

 private:
  const StateMap map_;
  const bool upper_;
  const Index n_, units_;
  Small by_unit_, by_input_, bias_, hidden_, last_column_, features_;
};

class Filter {
 public:
  Filter(const KalmanModel& model, const double* mean, const double* cov)
      : model_(model),
        n_(model.increment.weights.cols),
        increment_(model.increment, false),
        observation_(model.observation, true),
        process_noise_({model.process_noise, {n_, n_}}, n_ + 1),
        identity_(n_, n_ + 1),
        square_(n_, n_ + 1),
        cov_(n_, n_ + 1),
        cross_(n_, n_ + 1),
        jacobian_(n_, n_ + 1),
        product_(n_, n_ + 1),
        transposed_(n_, n_ + 1),
        precision_(n_, n_ + 1),
        gram_(n_ + 1, n_ + 1),
        mean_(n_),
        predicted_(n_),
        step_(n_),
        pull_(n_) {
    for (Index i = 0; i < n_; ++i) {
      identity_.row(i)[i] = 1;
      std::fill_n(square_.row(i), n_, 1.0);
    }
    believe(mean, cov);
  }

  // Long intervals are cut into equal parts of about one step or less.
  void predict(double steps, bool keep_cross) {
    if (keep_cross) cross_.copy(cov_);
    const double parts = std::max(std::ceil(steps - 0.1), 1.0), share = steps / parts;
    bool known = steps <= model_.horizon;
    for (double part = 0; known && part < parts; ++part) {
      increment_.evaluate(mean_.data());
      const Small& increment = increment_.result;
      for (Index i = 0; i < n_; ++i) mean_[i] += share * increment.row(i)[n_];
      jacobian_.assign([&](Index i, Index j) {
        return xsimd::fma(increment.at(i, j), square_.at(i, j) * share, identity_.at(i, j));
      });
      const auto jacobian = jacobian_.view(n_);
      if (keep_cross) {
        product_.multiply(jacobian, cross_);
        cross_.copy(product_);
      }
      for (Index i = 0; i < n_; ++i) {
        for (Index j = 0; j < n_; ++j) transposed_.row(j)[i] = jacobian(i, j);
      }
      product_.multiply(jacobian, cov_);
      cov_.multiply(product_.view(n_), transposed_);
      cov_.assign(
          [&](Index i, Index j) { return cov_.at(i, j) + share * process_noise_.at(i, j); });
      // Learned dynamics may be unstable when they run free for long.
      for (Index i = 0; i < n_; ++i) {
        known = known && cov_.row(i)[i] < 1e8 * model_.prior_cov[i * n_ + i];
      }
    }
    if (known) return;
    believe(model_.prior_mean, model_.prior_cov);
    cross_.assign([](Index, Index) { return Doubles(0); });
  }

  // Gauss-Newton steps towards the likeliest state. The first is algorithm 1's update.
  void update(const double* projected, double noise) {
    precision_.copy(cov_);
    precision_.invert();
    std::copy_n(mean_.data(), n_, predicted_.data());
    double best = std::numeric_limits<double>::infinity();
    for (Index iteration = 0; iteration < model_.iterations; ++iteration) {
      const double cost = linearise(projected, 1 / noise, iteration == 0);
      if (cost > best) {  // the last step went too far
        for (Index i = 0; i < n_; ++i) mean_[i] -= step_[i] /= 2;
        continue;
      }
      if (best - cost < 1e-9) break;
      best = cost;
      cov_.assign([&, weight = 1 / noise](Index i, Index j) {
        return xsimd::fma(gram_.at(i, j), square_.at(i, j) * weight, precision_.at(i, j));
      });
      cov_.invert();
      for (Index i = 0; i < n_; ++i) mean_[i] += step_[i] = dot(cov_.row(i), pull_.data());
    }
    // Rounding leaves it slightly asymmetric, and that part would grow from frame to frame.
    for (Index i = 0; i < n_; ++i) {
      for (Index j = 0; j < i; ++j) {
        cov_.row(i)[j] = cov_.row(j)[i] = (cov_.row(i)[j] + cov_.row(j)[i]) / 2;
      }
    }
  }

  void write(Beliefs to, Index frame) const {
    for (Index i = 0; i < n_; ++i) to.mean[frame * n_ + i] = mean_[i];
    write(cov_, to.cov, frame);
  }

  void write(const Predictions& to, Index frame) const {
    write(to.beliefs, frame);
    write(cross_, to.cross, frame);
  }

 private:
  // Returns the cost of the present mean, and leaves its downhill direction in `pull_`.
  double linearise(const double* projected, double weight, bool at_prediction) {
    observation_.evaluate(mean_.data());
    Small& expected = observation_.result;
    for (Index r = 0; r < expected.rows; ++r) expected.row(r)[n_] -= projected[r];
    gram_.multiply(expected.view(n_ + 1).transposed(), expected);
    double cost = weight * gram_.row(n_)[n_];
    for (Index i = 0; i < n_; ++i) {
      pull_[i] = -weight * gram_.row(n_)[i];
      if (at_prediction) continue;
      double back = 0;
      for (Index j = 0; j < n_; ++j) back += precision_.row(i)[j] * (predicted_[j] - mean_[j]);
      pull_[i] += back;
      cost += back * (predicted_[i] - mean_[i]);
    }
    return cost;
  }

  double dot(const double* a, const double* b) const {
    double sum = 0;
    for (Index i = 0; i < n_; ++i) sum += a[i] * b[i];
    return sum;
  }

  void believe(const double* mean, const double* cov) {
    std::copy_n(mean, n_, mean_.data());
    cov_.assign([&](Index i, Index j) { return load(cov + i * n_ + j, n_ - j); });
  }

  void write(const Small& square, double* all, Index frame) const {
    for (Index i = 0; i < n_; ++i) std::copy_n(square.row(i), n_, all + (frame * n_ + i) * n_);
  }

  const KalmanModel& model_;
  const Index n_;
  Linearised increment_, observation_;
  Small process_noise_, identity_, square_;  // `square_` is 1 in all but the last column
  Small cov_, cross_, jacobian_, product_, transposed_, precision_, gram_;
  Buffer<double> mean_, predicted_, step_, pull_;
};

void project(Matrix<const double> observations, const Small& projection, Small& out) {
  cover_rows<kTileRows>(observations.rows, [&](Index top, auto rows) {
    constexpr int kRows = rows;
    for (Index j = 0; j < out.step; j += kPanel<double>) {
      with_constant<kTileVectors>((out.step - j) / kLanes<double>, [&](auto vectors) {
        Tile<double, kRows, vectors> tile;
        tile.add_product(observations.at(top), observations.step.rows, 1, projection.row(0) + j,
                         projection.step, observations.cols);
        tile.each([&](int r, Index col, Doubles sum) { store(out.row(top + r) + j + col, sum); });
      });
    }
  });
}

}  // namespace

template <>
void run_filter(Level, const KalmanModel& model, const Frames& frames, const double* start_mean,
                const double* start_cov, Beliefs out, const Predictions* predictions, int threads) {
  constexpr Index kChunk = 1536;
  const Matrix<const double> y = frames.observations;
  const Small projection(model.projection, model.projection.cols);
  Small projected[2] = {{std::min(kChunk, y.rows), model.projection.cols},
                        {y.rows > kChunk ? kChunk : 0, model.projection.cols}};
  Filter filter(model, start_mean, start_cov);

  // Each chunk is filtered while the next is projected.
  const Index chunks = ceil_div(y.rows, kChunk);
  for (Index lead = 0; lead <= chunks; ++lead) {
    parallel_for(2, lead > 0 && lead < chunks ? threads : 1, [&](Index task) {
      const Index chunk = lead - 1 + task, top = chunk * kChunk;
      if (chunk < 0 || chunk == chunks) return;
      const Index rows = std::min(kChunk, y.rows - top);
      Small& seen = projected[chunk % 2];
      if (task == 1) return project(y.block({top, 0}, {rows, y.cols}), projection, seen);
      for (Index t = top; t < top + rows; ++t) {
        filter.predict(frames.steps[t], predictions);
        if (predictions) filter.write(*predictions, t);
        if (std::isfinite(*seen.row(t - top))) {
          filter.update(seen.row(t - top), frames.noise[t]);
        } else if (std::none_of(y.at(t), y.at(t) + y.cols, [](double v) { return v != v; })) {
          throw std::invalid_argument("y holds infinity");
        }
        filter.write(out, t);
      }
    });
  }
}

}  // namespace affectcore
