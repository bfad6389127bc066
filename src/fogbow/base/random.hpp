#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace fogbow {

/// Spreads every input bit over the whole word (SplitMix64's finaliser).
constexpr std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL;
    return x ^ (x >> 31);
}

/// Extends a hash by one word. The order of the words matters.
constexpr std::uint64_t combine(std::uint64_t hash, std::uint64_t word) {
    return scramble((hash * 0x9E3779B97F4A7C15ULL) + word + 1);
}

/// SplitMix64. The standard distributions differ between libraries, and a seed must mean one thing.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

    std::uint64_t next() { return scramble(state_ += 0x9E3779B97F4A7C15ULL); }

    /// Uniform in [0, bound).
    std::size_t below(std::size_t bound) {
        return static_cast<std::size_t>((static_cast<__uint128_t>(next()) * bound) >> 64);
    }

    /// Uniform in [0, 1).
    float unit() { return static_cast<float>(next() >> 40) * 0x1p-24F; }

    bool coin() { return (next() >> 63) != 0; }

    /// An index drawn in proportion to its weight; 0 if all weights are zero.
    std::size_t pick(std::span<const float> weights) {
        float total = 0;
        for (const float weight : weights) total += weight;
        float rest = unit() * total;
        std::size_t chosen = 0;
        for (std::size_t i = 0; i < weights.size() && rest >= 0; ++i) {
            if (weights[i] > 0) chosen = i;
            rest -= weights[i];
        }
        return chosen;
    }

private:
    std::uint64_t state_;
};

}  // namespace fogbow
