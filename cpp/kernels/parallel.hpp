// Fork-join parallelism.
#pragma once

#include <functional>

#include "kernels/arrays.hpp"

namespace affectcore {

// Calls task(i) for every i below `count`, on at most `threads` threads, and rethrows the first
// exception. Threads live for one call, so calls may overlap and a forked child inherits nothing.
void parallel_for(Index count, int threads, const std::function<void(Index)>& task);

// How many of `threads` are worth starting for this many multiply-adds.
inline int threads_for(double work, int threads) {
  return static_cast<int>(std::clamp(work / 4e6, 1.0, static_cast<double>(threads)));
}

}  // namespace affectcore
