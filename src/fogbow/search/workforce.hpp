#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <vector>

#include "fogbow/base/thread_pool.hpp"
#include "fogbow/search/leaf.hpp"

namespace fogbow {

/// The threads of a search, each with an evaluator of its own.
class Workforce {
public:
    Workforce(ThreadPool& threads, const EvaluatorFactory& make_evaluator) : threads_(threads) {
        for (std::size_t i = 0; i < threads.size(); ++i) evaluators_.push_back(make_evaluator());
    }

    std::size_t size() const { return evaluators_.size(); }
    Evaluator& first_evaluator() { return *evaluators_[0]; }

    void set_deadline(Deadline deadline) {
        for (const auto& evaluator : evaluators_) evaluator->set_deadline(deadline);
    }

    /// Evaluates the leaves. One thread runs `meanwhile` first, and then helps.
    void evaluate(std::span<Leaf> leaves, const std::function<void()>& meanwhile = {}) {
        std::atomic<std::size_t> next{0};
        threads_.run(size(), [&](std::size_t thread) {
            if (thread == 0 && meanwhile) meanwhile();
            for (std::size_t i = next++; i < leaves.size(); i = next++) {
                leaves[i].evaluate(*evaluators_[thread]);
            }
        });
    }

private:
    ThreadPool& threads_;
    std::vector<std::unique_ptr<Evaluator>> evaluators_;
};

}  // namespace fogbow
