#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace fogbow {

/// The number of threads that this process can run at once.
int hardware_threads();

/// A fixed number of threads, the caller's among them.
class ThreadPool {
public:
    explicit ThreadPool(int threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    std::size_t size() const { return size_; }

    /// Calls `task(0)` to `task(tasks - 1)` side by side and waits for all. An exception comes through.
    void run(std::size_t tasks, const std::function<void(std::size_t)>& task);

private:
    struct Arena;
    std::size_t size_;
    std::unique_ptr<Arena> arena_;
};

}  // namespace fogbow
