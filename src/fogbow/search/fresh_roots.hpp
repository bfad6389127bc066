#pragma once

#include <cstdint>
#include <optional>

#include "fogbow/search/settings.hpp"
#include "fogbow/search/situation.hpp"
#include "fogbow/search/workforce.hpp"

namespace fogbow {

/// Tops a subgame's possible roots up with boards of the belief, and expands them. The opponent is taken to
/// know each such board, so each is a group of its own.
class FreshRoots {
public:
    FreshRoots(Subgame& subgame, const Situation& situation, const SearchSettings& settings, Random& random);

    /// No alternative is above `last_value`, the last search's. It uses up to half of the limits, and leaves
    /// at least one possible root expanded. Returns how many children it valued.
    std::uint64_t add(Workforce& workforce, const SearchLimits& limits, std::optional<float> last_value);

    /// Adds just these boards, in this order, and all of them. Returns how many children it valued.
    std::uint64_t add_all(std::span<const Position> boards, Workforce& workforce);

private:
    std::uint64_t add_batch(std::span<const Position> boards, Workforce& workforce, float last_value);
    std::vector<Position> draw_boards();
    cfr::Edge add_root(const Position& board);
    void expand(Leaf& leaf);

    Subgame& subgame_;
    const Situation& situation_;
    const SearchSettings& settings_;
    Random& random_;
    std::uint64_t own_memory_;
    std::vector<Leaf> leaves_;
};

}  // namespace fogbow
