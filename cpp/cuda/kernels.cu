// Convolutions are implicit matrix products on tensor cores. Each float32 is split into two TF32
// numbers, and three products of those keep float32's precision.
#include <mma.h>

#include <algorithm>

#include "cuda/kernels.hpp"

namespace affectcore::cuda {
namespace {

using Long = std::int64_t;
namespace wmma = nvcuda::wmma;

// Four warps share a tile of 64 × 64, and each holds 2 × 2 fragments of it.
constexpr int kSide = 64, kDepth = 32, kThreads = 128, kPad = 4;

struct Pixel {
  int clip, frame, y, x;
};

__device__ Pixel pixel_of(int index, Shape s) {
  return {index / (s.width * s.height * s.frames), index / (s.width * s.height) % s.frames,
          index / s.width % s.height, index % s.width};
}

__device__ Long offset_of(Pixel p, Shape s) {
  return (((Long{p.clip} * s.frames + p.frame) * s.height + p.y) * s.width + p.x) * s.channels;
}

// The matrix with a row for each pixel, and a column for each tap and then channel.
struct Patches {
  const float* x;
  Shape shape;
  Extent taps;
  int direction;

  __device__ float operator()(int row, int col) const {
    const int tap = col / shape.channels;
    Pixel p = pixel_of(row, shape);
    p.frame += direction * (tap / (taps.width * taps.height) - (taps.frames - 1) / 2);
    p.y += direction * (tap / taps.width % taps.height - (taps.height - 1) / 2);
    p.x += direction * (tap % taps.width - (taps.width - 1) / 2);
    const bool inside = p.frame >= 0 && p.frame < shape.frames && p.y >= 0 && p.y < shape.height &&
                        p.x >= 0 && p.x < shape.width;
    return inside ? x[offset_of(p, shape) + col % shape.channels] : 0.f;
  }
};

// Where the weight for a column of `Patches` and an output channel lies.
struct WeightIndex {
  int channels, taps, outputs;
  bool backwards;

  __device__ Long operator()(int row, int col) const {
    const int tap = row / channels, channel = row % channels;
    return backwards ? (Long{col} * taps + tap) * channels + channel
                     : (Long{channel} * taps + tap) * outputs + col;
  }
};

template <class Fragment>
__device__ void split(Fragment& high, Fragment& low) {
  for (int i = 0; i < high.num_elements; ++i) {
    const float value = high.x[i];
    high.x[i] = wmma::__float_to_tf32(value);
    low.x[i] = wmma::__float_to_tf32(value - high.x[i]);
  }
}

// sink(row, col, Σ a(row, k) · b(k, col)), where each z of the grid takes `share` values of k.
template <class A, class B, class Sink>
__global__ void multiply(int rows, int cols, int depth, int share, A a, B b, Sink sink) {
  __shared__ __align__(32) float left[kSide][kDepth + kPad];
  __shared__ __align__(32) float right[kDepth][kSide + kPad];
  __shared__ __align__(32) float sums[kSide][kSide + kPad];
  const int top = blockIdx.x * kSide, first = blockIdx.y * kSide, start = blockIdx.z * share;
  const int end = start + min(share, depth - start);
  const int down = threadIdx.x / 64 * 32, across = threadIdx.x / 32 % 2 * 32;

  wmma::fragment<wmma::accumulator, 16, 16, 8, float> total[2][2];
  for (int i = 0; i < 4; ++i) wmma::fill_fragment(total[i / 2][i % 2], 0.f);
  for (int k = start; k < end; k += kDepth) {
    for (int i = threadIdx.x; i < kSide * kDepth; i += kThreads) {
      const int row = top + i / kDepth, inner = k + i % kDepth;
      left[i / kDepth][i % kDepth] = row < rows && inner < end ? a(row, inner) : 0.f;
      const int other = k + i / kSide, col = first + i % kSide;
      right[i / kSide][i % kSide] = other < end && col < cols ? b(other, col) : 0.f;
    }
    __syncthreads();
    for (int step = 0; step < kDepth; step += 8) {
      wmma::fragment<wmma::matrix_a, 16, 16, 8, wmma::precision::tf32, wmma::row_major> p[2], dp[2];
      wmma::fragment<wmma::matrix_b, 16, 16, 8, wmma::precision::tf32, wmma::row_major> q[2], dq[2];
      for (int i = 0; i < 2; ++i) {
        wmma::load_matrix_sync(p[i], &left[down + 16 * i][step], kDepth + kPad);
        wmma::load_matrix_sync(q[i], &right[step][across + 16 * i], kSide + kPad);
        split(p[i], dp[i]);
        split(q[i], dq[i]);
      }
      for (int i = 0; i < 4; ++i) {
        auto& sum = total[i / 2][i % 2];
        wmma::mma_sync(sum, dp[i / 2], q[i % 2], sum);
        wmma::mma_sync(sum, p[i / 2], dq[i % 2], sum);
        wmma::mma_sync(sum, p[i / 2], q[i % 2], sum);
      }
    }
    __syncthreads();
  }
  for (int i = 0; i < 4; ++i) {
    wmma::store_matrix_sync(&sums[down + 16 * (i / 2)][across + 16 * (i % 2)], total[i / 2][i % 2],
                            kSide + kPad, wmma::mem_row_major);
  }
  __syncthreads();
  for (int i = threadIdx.x; i < kSide * kSide; i += kThreads) {
    const int row = top + i / kSide, col = first + i % kSide;
    if (row < rows && col < cols) sink(row, col, sums[i / kSide][i % kSide]);
  }
}

int blocks(Long count, int size) { return static_cast<int>((count + size - 1) / size); }
int pixels(Shape s) { return s.clips * s.frames * s.height * s.width; }
int volume(Extent e) { return e.frames * e.height * e.width; }

// Calls visit(cell's index, index of its first maximum, that maximum) for each cell and channel.
template <class Visit>
__global__ void each_cell(const float* x, Shape shape, Extent cell, Shape cells, Long count,
                          Visit visit) {
  const Long index = Long{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index >= count) return;
  const Pixel p = pixel_of(static_cast<int>(index / shape.channels), cells);
  Long best = -1;
  for (int i = 0; i < cell.frames * cell.height * cell.width; ++i) {
    const Pixel q{p.clip, p.frame * cell.frames + i / (cell.height * cell.width),
                  p.y * cell.height + i / cell.width % cell.height,
                  p.x * cell.width + i % cell.width};
    const Long at = offset_of(q, shape) + index % shape.channels;
    if (best < 0 || x[at] > x[best]) best = at;
  }
  visit(index, best, x[best]);
}

template <class Visit>
void launch_cells(const float* x, Shape s, Extent cell, Visit visit) {
  const Shape cells{s.clips, s.frames / cell.frames, s.height / cell.height, s.width / cell.width,
                    s.channels};
  const Long count = Long{pixels(cells)} * s.channels;
  each_cell<<<blocks(count, 256), 256>>>(x, s, cell, cells, count, visit);
}

}  // namespace

void conv3d(const float* x, Shape shape, const float* weights, const float* bias, Extent taps,
            int outputs, bool backwards, float* out) {
  const int rows = pixels(shape), depth = volume(taps) * shape.channels;
  const WeightIndex index{shape.channels, volume(taps), outputs, backwards};
  multiply<<<dim3(blocks(rows, kSide), blocks(outputs, kSide)), kThreads>>>(
      rows, outputs, depth, depth, Patches{x, shape, taps, backwards ? -1 : 1},
      [=] __device__(int row, int col) { return weights[index(row, col)]; },
      [=] __device__(int row, int col, float sum) {
        out[Long{row} * outputs + col] = sum + (bias ? bias[col] : 0.f);
      });
}

// The bias is one more weight, on an input of 1.
void conv3d_gradients(const float* x, Shape shape, const float* gradient, Extent taps, int outputs,
                      float* weights, float* bias) {
  const int rows = volume(taps) * shape.channels, depth = pixels(shape);
  const int share = std::max(2048, blocks(depth, 4096));
  const Patches patches{x, shape, taps, 1};
  const WeightIndex index{shape.channels, volume(taps), outputs, false};
  cudaMemsetAsync(weights, 0, sizeof(float) * rows * outputs);
  cudaMemsetAsync(bias, 0, sizeof(float) * outputs);
  const dim3 grid(blocks(rows + 1, kSide), blocks(outputs, kSide), blocks(depth, share));
  multiply<<<grid, kThreads>>>(
      rows + 1, outputs, depth, share,
      [=] __device__(int row, int pixel) { return row < rows ? patches(pixel, row) : 1.f; },
      [=] __device__(int pixel, int col) { return gradient[Long{pixel} * outputs + col]; },
      [=] __device__(int row, int col, float sum) {
        atomicAdd(row < rows ? weights + index(row, col) : bias + col, sum);
      });
}

void pool(const float* x, Shape shape, Extent cell, float* out) {
  launch_cells(x, shape, cell,
               [=] __device__(Long index, Long, float top) { out[index] = fmaxf(top, 0.f); });
}

void unpool(const float* x, Shape shape, Extent cell, const float* gradient, float* out) {
  cudaMemsetAsync(out, 0, sizeof(float) * pixels(shape) * shape.channels);
  launch_cells(x, shape, cell, [=] __device__(Long index, Long best, float top) {
    if (top > 0) out[best] = gradient[index];
  });
}

}  // namespace affectcore::cuda
