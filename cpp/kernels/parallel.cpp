#include "kernels/parallel.hpp"

#include <atomic>
#include <future>
#include <vector>

namespace affectcore {

void parallel_for(Index count, int threads, const std::function<void(Index)>& task) {
  std::atomic<Index> next{0};
  const auto work = [&] {
    for (Index i = next++; i < count; i = next++) task(i);
  };
  // A future from std::async joins its thread when destroyed, also during unwinding.
  std::vector<std::future<void>> helpers;
  for (Index i = 1; i < std::min<Index>(threads, count); ++i) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  work();
  for (auto& helper : helpers) helper.get();
}

}  // namespace affectcore
