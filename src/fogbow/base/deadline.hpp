#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>

namespace fogbow {

using Seconds = std::chrono::duration<double>;
using Milliseconds = std::chrono::duration<double, std::milli>;

/// Set by the program on Ctrl-C. Every deadline has then passed, so that all work winds up.
inline std::atomic<bool> stop_requested{false};

class Stopwatch {
public:
    Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// A moment by which work must end. The default never comes, and never reads the clock.
class Deadline {
public:
    Deadline() = default;

    static Deadline after(Seconds span) { return Deadline(now() + span); }

    bool is_set() const { return at_ != Seconds::max(); }
    bool passed() const {
        return stop_requested.load(std::memory_order_relaxed) || (is_set() && now() >= at_);
    }
    Seconds remaining() const { return is_set() ? std::max(Seconds(0), at_ - now()) : at_; }

    /// The deadline that comes when `share` of the remaining time has gone.
    Deadline portion(double share) const { return is_set() ? after(remaining() * share) : *this; }

    friend Deadline earlier(Deadline a, Deadline b) { return a.at_ < b.at_ ? a : b; }

private:
    explicit Deadline(Seconds at) : at_(at) {}
    static Seconds now() { return std::chrono::steady_clock::now().time_since_epoch(); }

    Seconds at_ = Seconds::max();
};

}  // namespace fogbow
