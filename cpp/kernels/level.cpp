#include "kernels/level.hpp"

#include <cstdlib>
#include <stdexcept>
#include <xsimd/xsimd.hpp>

namespace affectcore {

std::vector<std::string> supported_levels() {
#if AFFECTCORE_X86
  const auto cpu = xsimd::available_architectures();
  std::vector<std::string> names{"sse2"};
  if (!cpu.fma3_avx2) return names;
  names.emplace_back("avx2");
  if (!(cpu.avx512f && cpu.avx512cd && cpu.avx512dq && cpu.avx512bw)) return names;
  names.emplace_back("avx512");
  return names;
#else
  return {xsimd::default_arch::name()};
#endif
}

int active_level() {
  static const int level = [] {
    const auto names = supported_levels();
    const char* asked = std::getenv("AFFECTCORE_SIMD");
    if (!asked || !*asked) return static_cast<int>(names.size()) - 1;
    std::string choices;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (names[i] == asked) return static_cast<int>(i);
      choices += (i ? ", " : "") + names[i];
    }
    throw std::invalid_argument(std::string("AFFECTCORE_SIMD is '") + asked +
                                "', but this CPU runs only: " + choices);
  }();
  return level;
}

}  // namespace affectcore
