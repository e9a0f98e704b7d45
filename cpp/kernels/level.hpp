// Run-time choice of the SIMD level.
//
// A kernel is a function template whose first argument is a level's tag. Each file in simd/ is
// compiled once a level, and defines that level's specialisation.
#pragma once

#include <string>
#include <vector>

namespace affectcore {

namespace baseline {
struct Level {};
}  // namespace baseline
namespace avx2 {
struct Level {};
}  // namespace avx2
namespace avx512 {
struct Level {};
}  // namespace avx512

// The levels that this CPU runs, slowest first.
std::vector<std::string> supported_levels();

// An index into supported_levels(): the one that AFFECTCORE_SIMD names, or else the fastest.
int active_level();

// Returns call(tag), for the tag of the active level.
template <class Call>
auto dispatch(Call&& call) {
#if AFFECTCORE_X86
  if (active_level() == 2) return call(avx512::Level{});
  if (active_level() == 1) return call(avx2::Level{});
#endif
  return call(baseline::Level{});
}

}  // namespace affectcore
