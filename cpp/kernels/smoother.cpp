#include <Eigen/Cholesky>

#include "kernels/kalman.hpp"

namespace affectcore {

void smooth(Beliefs filtered, const Predictions& predictions, Index frames, Index n) {
  using Square = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const auto mean = [n](double* all, Index t) { return Eigen::VectorXd::Map(all + t * n, n); };
  const auto square = [n](double* all, Index t) { return Square::Map(all + t * n * n, n, n); };
  const Beliefs predicted = predictions.beliefs;
  Eigen::LLT<Square> factor(n);
  Square gain(n, n), spread(n, n);
  for (Index t = frames - 1; t > 0; --t) {
    gain = factor.compute(square(predicted.cov, t)).solve(square(predictions.cross, t));
    gain.transposeInPlace();
    mean(filtered.mean, t - 1) +=
        gain.lazyProduct(mean(filtered.mean, t) - mean(predicted.mean, t));
    spread = gain.lazyProduct(square(filtered.cov, t) - square(predicted.cov, t));
    square(filtered.cov, t - 1) += spread.lazyProduct(gain.transpose());
  }
}

}  // namespace affectcore
