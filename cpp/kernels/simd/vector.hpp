// The vectors of the level being compiled.
#pragma once

#include <cstdint>
#include <type_traits>
#include <xsimd/xsimd.hpp>

#include "kernels/activation.hpp"
#include "kernels/arrays.hpp"
#include "kernels/level.hpp"

#if defined(_MSC_VER)
#define AFFECTCORE_INLINE __forceinline
#define AFFECTCORE_UNROLL
#else
#define AFFECTCORE_INLINE inline __attribute__((always_inline))
// Accumulators stay in registers only if every loop over them is unrolled.
#define AFFECTCORE_UNROLL _Pragma("GCC unroll 16")
#endif

namespace affectcore::AFFECTCORE_LEVEL {

template <class T>
using Vector = xsimd::batch<T>;
using Floats = Vector<float>;
using Doubles = Vector<double>;

template <class T>
constexpr Index kLanes = Vector<T>::size;
constexpr Index kWide = kLanes<float>;
static_assert(kMaxLanes % kWide == 0);

#if AFFECTCORE_X86
constexpr int kRegisters = kWide == 16 ? 32 : 16;
#else
constexpr int kRegisters = 32;
#endif

template <int Value>
using Constant = std::integral_constant<int, Value>;

// Calls body(Constant<count>), for a count from 1 to Most.
template <int Most, class Body>
AFFECTCORE_INLINE void with_constant(Index count, Body&& body) {
  if constexpr (Most > 1) {
    if (count < Most) return with_constant<Most - 1>(count, body);
  }
  body(Constant<Most>{});
}

template <class T>
AFFECTCORE_INLINE Vector<T> load(const T* from) {
  return Vector<T>::load_unaligned(from);
}

#if XSIMD_WITH_AVX512F
AFFECTCORE_INLINE __mmask16 first_lanes(Index count) { return (1u << count) - 1; }
#elif XSIMD_WITH_AVX2
AFFECTCORE_INLINE __m256i first_lanes(Index count) {
  return _mm256_cmpgt_epi32(_mm256_set1_epi32(static_cast<int>(count)),
                            _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}
#endif

// Reads at most `count` elements. The other lanes are zero.
template <class T>
AFFECTCORE_INLINE Vector<T> load(const T* from, Index count) {
  if (count >= kLanes<T>) return load(from);
#if XSIMD_WITH_AVX512F
  if constexpr (std::is_same_v<T, float>) return _mm512_maskz_loadu_ps(first_lanes(count), from);
#elif XSIMD_WITH_AVX2
  if constexpr (std::is_same_v<T, float>) return _mm256_maskload_ps(from, first_lanes(count));
#endif
  T lanes[kLanes<T>] = {};
  for (Index i = 0; i < count; ++i) lanes[i] = from[i];
  return load(lanes);
}

template <class T>
AFFECTCORE_INLINE void store(T* to, Vector<T> value) {
  value.store_unaligned(to);
}

// Writes at most `count` elements.
template <class T>
AFFECTCORE_INLINE void store(T* to, Vector<T> value, Index count) {
  if (count >= kLanes<T>) return store(to, value);
#if XSIMD_WITH_AVX512F
  if constexpr (std::is_same_v<T, float>)
    return _mm512_mask_storeu_ps(to, first_lanes(count), value);
#endif
  T lanes[kLanes<T>];
  store(lanes, value);
  for (Index i = 0; i < count; ++i) to[i] = lanes[i];
}

// Adds at most `count` lanes to a sum in float64.
template <class T>
AFFECTCORE_INLINE void add_to(double* sum, Vector<T> value, Index count = kLanes<T>) {
  T lanes[kLanes<T>];
  store(lanes, value);
  if (count >= kLanes<T>) {
    for (Index i = 0; i < kLanes<T>; ++i) sum[i] += lanes[i];
  } else {
    for (Index i = 0; i < count; ++i) sum[i] += lanes[i];
  }
}

// Into the first-level cache or, with a `Locality` of 2, only the second.
template <int Locality = 3>
AFFECTCORE_INLINE void prefetch([[maybe_unused]] const void* address) {
#if !defined(_MSC_VER)
  __builtin_prefetch(address, 0, Locality);
#endif
}

// 0, 1, 2, ...
AFFECTCORE_INLINE Floats ramp() {
  static constexpr float kSteps[kMaxLanes] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return load(kSteps);
}

// Out of line: unrolled tiles would otherwise hold dozens of copies.
Floats squash(Activation activation, Floats v);

AFFECTCORE_INLINE Floats activate(Activation activation, Floats v) {
  if (activation == Activation::relu) return xsimd::max(v, Floats(0));
  return activation == Activation::identity ? v : squash(activation, v);
}

// The activation's slope, at the point where it took the value `h`.
AFFECTCORE_INLINE Floats slope(Activation activation, Floats h) {
  switch (activation) {
    case Activation::relu:
      return xsimd::select(h > Floats(0), Floats(1), Floats(0));
    case Activation::tanh:
      return Floats(1) - h * h;
    case Activation::sigmoid:
      return h - h * h;
    default:
      return Floats(1);
  }
}

}  // namespace affectcore::AFFECTCORE_LEVEL

namespace affectcore {
using namespace AFFECTCORE_LEVEL;
}  // namespace affectcore
