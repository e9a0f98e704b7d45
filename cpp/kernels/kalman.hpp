// The extended Kalman filter over two extreme learning machines (algorithm 1), and its smoother.
#pragma once

#include "kernels/arrays.hpp"

namespace affectcore {

// readout · [tanh(weights · x + bias); x; 1].
struct StateMap {
  Matrix<const double> weights;  // (hidden, n)
  const double* bias;
  Matrix<const double> readout;  // (outputs, hidden + n + 1)
};

struct KalmanModel {
  StateMap increment;  // what one step adds to the state
  // An observation times `projection` (q, r) is `observation`'s output plus noise of unit
  // covariance. That readout is upper triangular.
  StateMap observation;
  Matrix<const double> projection;
  const double *process_noise, *prior_mean, *prior_cov;
  Index iterations;
  double horizon;  // steps, in one interval, after which nothing is known but the prior
};

struct Frames {
  Matrix<const double> observations;  // a row that holds NaN is missing
  const double* steps;                // the time since the frame before
  const double* noise;                // a factor on the observation noise's covariance
};

// Means (frames, n) and covariances (frames, n, n).
struct Beliefs {
  double *mean, *cov;
};

// What the smoother needs: each frame's prediction, and its covariance with the frame before.
struct Predictions {
  Beliefs beliefs;
  double* cross;
};

// Goes on from the one belief in `start`. `predictions` may be null.
template <class Level>
void run_filter(Level, const KalmanModel& model, const Frames& frames, const double* start_mean,
                const double* start_cov, Beliefs out, const Predictions* predictions, int threads);

// The Rauch-Tung-Striebel pass, in place.
void smooth(Beliefs filtered, const Predictions& predictions, Index frames, Index n);

}  // namespace affectcore
