// Convolutions are implicit matrix products on tensor cores. Each float32 is split into two TF32
// numbers, and three products of those keep float32's precision.
#include <mma.h>

#include <algorithm>

#include "cuda/kernels.hpp"

namespace affectcore::cuda {
namespace {

namespace wmma = nvcuda::wmma;

// Four warps share a tile of 64 × 64, and each holds 2 × 2 fragments of it.
constexpr int kSide = 64, kDepth = 32, kThreads = 128, kPad = 4;

// Where a row or a column of a matrix leads. An element lies at the sum of its two places, so
// indices are divided once a line, and not once an element.
struct __align__(16) Place {
  int offset, frame, y, x;
};
constexpr int kNowhere = -(1 << 29);

__device__ Place pixel_place(int index, Shape s) {
  const int line = index / s.width;
  return {index * s.channels, line / s.height % s.frames, line % s.height, index % s.width};
}

// An index counts channels within taps.
__device__ Place tap_place(int index, Shape s, Extent taps, int direction) {
  const int tap = index / s.channels, line = tap / taps.width;
  const int frame = direction * (line / taps.height - (taps.frames - 1) / 2);
  const int y = direction * (line % taps.height - (taps.height - 1) / 2);
  const int x = direction * (tap % taps.width - (taps.width - 1) / 2);
  return {((frame * s.height + y) * s.width + x) * s.channels + index % s.channels, frame, y, x};
}

// One factor of a product. It is zero beyond `bounds`, and lies in memory along `inner` or not.
template <class Outer, class Inner>
struct Factor {
  const float* data;
  Extent bounds;
  bool along_inner;
  Outer outer;
  Inner inner;

  // Calls put(outer index, inner index, value) for this thread's share of a tile.
  template <class Put>
  __device__ void read(const Place* outers, const Place* inners, Put put) const {
    const auto within = [](unsigned place, unsigned extent) { return place < extent; };
    for (int n = threadIdx.x; n < kSide * kDepth; n += kThreads) {
      const int i = along_inner ? n / kDepth : n % kSide, k = along_inner ? n % kDepth : n / kSide;
      const Place p = outers[i], q = inners[k];
      const bool inside = within(p.frame + q.frame, bounds.frames) &&
                          within(p.y + q.y, bounds.height) && within(p.x + q.x, bounds.width);
      put(i, k, inside ? __ldg(data + (p.offset + q.offset)) : 0.f);
    }
  }
};
template <class Outer, class Inner>
Factor(const float*, Extent, bool, Outer, Inner) -> Factor<Outer, Inner>;

// Places along a line of a plain matrix.
struct Stride {
  int step;

  __device__ Place operator()(int index) const { return {index * step, 0, 0, 0}; }
};

template <class Fragment>
__device__ void split(Fragment& high, Fragment& low) {
  for (int i = 0; i < high.num_elements; ++i) {
    const float value = high.x[i];
    high.x[i] = wmma::__float_to_tf32(value);
    low.x[i] = wmma::__float_to_tf32(value - high.x[i]);
  }
}

// sink(row, col, Σ a(row, k) · b(col, k)), where each z of the grid takes `share` values of k.
template <class A, class B, class Sink>
__global__ void multiply(int rows, int cols, int depth, int share, A a, B b, Sink sink) {
  __shared__ __align__(32) float left[kSide][kDepth + kPad];
  __shared__ __align__(32) float right[kDepth][kSide + kPad];
  __shared__ __align__(32) float sums[kSide][kSide + kPad];
  __shared__ Place outers[2][kSide], inners[2][kDepth];
  const int top = blockIdx.x * kSide, first = blockIdx.y * kSide, start = blockIdx.z * share;
  const int end = start + min(share, depth - start), thread = threadIdx.x;
  const int down = thread / 64 * 32, across = thread / 32 % 2 * 32;
  const Place nowhere{0, kNowhere, 0, 0};
  if (thread < kSide) {
    outers[0][thread] = top + thread < rows ? a.outer(top + thread) : nowhere;
    outers[1][thread] = first + thread < cols ? b.outer(first + thread) : nowhere;
  }

  wmma::fragment<wmma::accumulator, 16, 16, 8, float> total[4], part[4];
  for (int i = 0; i < 4; ++i) wmma::fill_fragment(total[i], 0.f);
  for (int k = start; k < end; k += kDepth) {
    if (thread < kDepth) {
      inners[0][thread] = k + thread < end ? a.inner(k + thread) : nowhere;
      inners[1][thread] = k + thread < end ? b.inner(k + thread) : nowhere;
    }
    __syncthreads();
    a.read(outers[0], inners[0], [&](int i, int inner, float value) { left[i][inner] = value; });
    b.read(outers[1], inners[1], [&](int i, int inner, float value) { right[inner][i] = value; });
    __syncthreads();
    for (int i = 0; i < 4; ++i) wmma::fill_fragment(part[i], 0.f);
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
        wmma::mma_sync(part[i], dp[i / 2], q[i % 2], part[i]);
        wmma::mma_sync(part[i], p[i / 2], dq[i % 2], part[i]);
        wmma::mma_sync(part[i], p[i / 2], q[i % 2], part[i]);
      }
    }
    // Tensor cores round their sums towards zero, so long ones are kept outside them.
    for (int i = 0; i < 4; ++i) {
      for (int j = 0; j < part[i].num_elements; ++j) total[i].x[j] += part[i].x[j];
    }
  }
  for (int i = 0; i < 4; ++i) {
    wmma::store_matrix_sync(&sums[down + 16 * (i / 2)][across + 16 * (i % 2)], total[i],
                            kSide + kPad, wmma::mem_row_major);
  }
  __syncthreads();
  for (int i = threadIdx.x; i < kSide * kSide; i += kThreads) {
    const int row = top + i / kSide, col = first + i % kSide;
    if (row < rows && col < cols) sink(row, col, sums[i / kSide][i % kSide]);
  }
}

// Adds each column's sum over a block's `share` of the rows.
__global__ void add_columns(const float* matrix, int rows, int cols, int share, float* out) {
  const int start = blockIdx.x * share, end = start + min(share, rows - start);
  for (int col = threadIdx.x; col < cols; col += blockDim.x) {
    float sum = 0;
    for (int row = start; row < end; ++row) sum += matrix[row * cols + col];
    atomicAdd(out + col, sum);
  }
}

int blocks(int count, int size) { return (count + size - 1) / size; }
int pixels(Shape s) { return s.clips * s.frames * s.height * s.width; }
int volume(Extent e) { return e.frames * e.height * e.width; }
Extent clip_of(Shape s) { return {s.frames, s.height, s.width}; }
constexpr Extent kPoint{1, 1, 1};

// Calls visit(cell's index, index of its first maximum, that maximum) for each cell and channel.
template <class Visit>
__global__ void each_cell(const float* x, Shape s, Extent cell, Shape cells, int count,
                          Visit visit) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;
  const Place p = pixel_place(index / s.channels, cells);
  const int clip = index / (s.channels * cells.width * cells.height * cells.frames);
  int best = -1;
  for (int i = 0; i < cell.frames * cell.height * cell.width; ++i) {
    const int frame = clip * s.frames + p.frame * cell.frames + i / (cell.height * cell.width);
    const int line = frame * s.height + p.y * cell.height + i / cell.width % cell.height;
    const int at =
        (line * s.width + p.x * cell.width + i % cell.width) * s.channels + index % s.channels;
    if (best < 0 || x[at] > x[best]) best = at;
  }
  visit(index, best, x[best]);
}

template <class Visit>
void launch_cells(const float* x, Shape s, Extent cell, Visit visit) {
  const Shape cells{s.clips, s.frames / cell.frames, s.height / cell.height, s.width / cell.width,
                    s.channels};
  const int count = pixels(cells) * s.channels;
  each_cell<<<blocks(count, 256), 256>>>(x, s, cell, cells, count, visit);
}

}  // namespace

void conv3d(const float* x, Shape shape, const float* weights, const float* bias, Extent taps,
            int outputs, bool backwards, float* out) {
  const int count = volume(taps), inputs = shape.channels;
  const int rows = pixels(shape), depth = count * inputs;
  const auto pixel = [=] __device__(int row) { return pixel_place(row, shape); };
  const auto tap = [=] __device__(int k) { return tap_place(k, shape, taps, backwards ? -1 : 1); };
  const auto weight = [=] __device__(int k) {
    return Place{backwards ? k : (k % inputs * count + k / inputs) * outputs, 0, 0, 0};
  };
  multiply<<<dim3(blocks(rows, kSide), blocks(outputs, kSide)), kThreads>>>(
      rows, outputs, depth, depth, Factor{x, clip_of(shape), true, pixel, tap},
      Factor{weights, kPoint, backwards, Stride{backwards ? depth : 1}, weight},
      [=] __device__(int row, int col, float sum) {
        out[row * outputs + col] = sum + (bias ? bias[col] : 0.f);
      });
}

void conv3d_gradients(const float* x, Shape shape, const float* gradient, Extent taps, int outputs,
                      float* weights, float* bias) {
  const int count = volume(taps), inputs = shape.channels;
  const int rows = count * inputs, depth = pixels(shape);
  const int share = std::max(1024, blocks(depth, 4096));
  const auto pixel = [=] __device__(int k) { return pixel_place(k, shape); };
  const auto tap = [=] __device__(int row) { return tap_place(row, shape, taps, 1); };
  cudaMemsetAsync(weights, 0, sizeof(float) * rows * outputs);
  const dim3 grid(blocks(rows, kSide), blocks(outputs, kSide), blocks(depth, share));
  multiply<<<grid, kThreads>>>(
      rows, outputs, depth, share, Factor{x, clip_of(shape), false, tap, pixel},
      Factor{gradient, kPoint, false, Stride{1}, Stride{outputs}},
      [=] __device__(int row, int col, float sum) {
        atomicAdd(weights + (row % inputs * count + row / inputs) * outputs + col, sum);
      });
  cudaMemsetAsync(bias, 0, sizeof(float) * outputs);
  add_columns<<<blocks(depth, 256), kThreads>>>(gradient, depth, outputs, 256, bias);
}

void pool(const float* x, Shape shape, Extent cell, float* out) {
  launch_cells(x, shape, cell,
               [=] __device__(int index, int, float top) { out[index] = fmaxf(top, 0.f); });
}

void unpool(const float* x, Shape shape, Extent cell, const float* gradient, float* out) {
  cudaMemsetAsync(out, 0, sizeof(float) * pixels(shape) * shape.channels);
  launch_cells(x, shape, cell, [=] __device__(int index, int best, float top) {
    if (top > 0) out[best] = gradient[index];
  });
}

}  // namespace affectcore::cuda
