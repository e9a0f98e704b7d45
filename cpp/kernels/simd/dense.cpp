#include "kernels/dense.hpp"

#include "kernels/simd/product.hpp"

namespace affectcore {

Floats AFFECTCORE_LEVEL::squash(Activation activation, Floats v) {
  const auto logistic = [](Floats x) {
    return Floats(1) / (Floats(1) + xsimd::exp(xsimd::min(-x, Floats(80))));
  };
  return activation == Activation::sigmoid ? logistic(v) : xsimd::tanh(v);
}

template <>
Dense make_dense(Level, Matrix<const float> weights, const float* bias, Activation activation) {
  Dense layer{{}, Buffer<float>(round_up(weights.cols, kWide), 0), activation};
  pack(weights, layer.weights, 1);
  std::copy_n(bias, weights.cols, layer.bias.data());
  return layer;
}

template <>
void apply_dense(Level, const Dense& layer, Matrix<const float> x, Matrix<float> out, int threads) {
  multiply(x, layer.weights, out, false, threads,
           [bias = layer.bias.data(), activation = layer.activation, cols = out.cols](
               float* to, Index j, Floats sum, Pass pass) {
             sum += pass.first ? load(bias + j) : load(to, cols - j);
             store(to, pass.last ? activate(activation, sum) : sum, cols - j);
           });
}

}  // namespace affectcore
