#include "fogbow/base/thread_pool.hpp"

#include <algorithm>

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace fogbow {

struct ThreadPool::Arena {
    explicit Arena(int threads) : arena(threads) {}
    tbb::task_arena arena;
};

int hardware_threads() {
    return tbb::info::default_concurrency();
}

ThreadPool::ThreadPool(int threads) : size_(static_cast<std::size_t>(std::max(1, threads))) {
    // oneTBB starts no more threads than there are cores, and warns if an arena asks for more.
    if (threads > 1) arena_ = std::make_unique<Arena>(std::min(threads, hardware_threads()));
}

ThreadPool::~ThreadPool() = default;

void ThreadPool::run(std::size_t tasks, const std::function<void(std::size_t)>& task) {
    if (!arena_ || tasks == 1) {
        for (std::size_t i = 0; i < tasks; ++i) task(i);
        return;
    }
    arena_->arena.execute([&] { tbb::parallel_for(std::size_t{0}, tasks, task, tbb::simple_partitioner()); });
}

}  // namespace fogbow
