// The array types that kernels share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>

namespace affectcore {

using Index = std::ptrdiff_t;

// Floats in the widest vector of any level. Layouts that Python sees are padded to it.
constexpr Index kMaxLanes = 16;

constexpr Index ceil_div(Index n, Index divisor) { return (n + divisor - 1) / divisor; }
constexpr Index round_up(Index n, Index multiple) { return ceil_div(n, multiple) * multiple; }

// A view of a matrix. Steps count elements.
template <class T>
struct Matrix {
  T* data;
  Index rows, cols, row_step, col_step = 1;

  T& operator()(Index row, Index col) const { return data[row * row_step + col * col_step]; }
  T* row(Index index) const { return data + index * row_step; }
  Matrix transposed() const { return {data, cols, rows, col_step, row_step}; }
  Matrix block(Index top, Index left, Index height, Index width) const {
    return {&(*this)(top, left), height, width, row_step, col_step};
  }
  Matrix<const T> readonly() const { return {data, rows, cols, row_step, col_step}; }
};

// Touching fresh memory is several times faster in large pages, where the system has them.
void prefer_large_pages(void* memory, std::size_t bytes);

// Owned memory that starts on a cache line.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(Index size) { reserve(size); }
  Buffer(Index size, T value) : Buffer(size) { std::fill_n(data(), size, value); }

  // Makes room for `size` elements. What it held is lost if it has to grow.
  T* reserve(Index size) {
    if (size > size_) {
      memory_.reset(static_cast<T*>(::operator new(size * sizeof(T), kAlignment)));
      size_ = size;
      prefer_large_pages(data(), size * sizeof(T));
    }
    return data();
  }
  T* data() const { return memory_.get(); }
  T& operator[](Index index) const { return data()[index]; }

 private:
  static constexpr std::align_val_t kAlignment{64};
  struct Free {
    void operator()(T* memory) const { ::operator delete(memory, kAlignment); }
  };
  std::unique_ptr<T, Free> memory_;
  Index size_ = 0;
};

}  // namespace affectcore
