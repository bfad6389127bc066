#include "fogbow/search/fresh_roots.hpp"

#include <algorithm>
#include <unordered_set>

#include "fogbow/chess/moves.hpp"

namespace fogbow {

FreshRoots::FreshRoots(Subgame& subgame, const Situation& situation, const SearchSettings& settings,
                       Random& random)
    : subgame_(subgame),
      situation_(situation),
      settings_(settings),
      random_(random),
      own_memory_(random.next()) {
    // Fresh boards join the infoset of the carried ones that are possible.
    for (const RootHistory& root : subgame.roots()) {
        if (root.possible) own_memory_ = root.history.infoset_key();
    }
}

std::vector<Position> FreshRoots::draw_boards() {
    std::unordered_set<std::uint64_t> held;
    for (const RootHistory& root : subgame_.roots()) {
        if (root.possible) held.insert(root.history.position.hash());
    }
    const Position any = situation_.belief.board(0);
    std::vector<Position> boards;
    if (held.size() < settings_.roots) {
        for (const Position& board :
             situation_.belief.sample(settings_.roots, random_, settings_.weighted_roots)) {
            const bool is_wanted =
                held.size() + boards.size() < settings_.roots && !held.contains(board.hash());
            if (is_wanted && board.en_passant() == any.en_passant()) boards.push_back(board);
        }
    }
    if (boards.empty() && !cfr::is_node(subgame_.possible_node())) boards.push_back(any);
    return boards;
}

cfr::Edge FreshRoots::add_root(const Position& board) {
    const std::span<const std::uint64_t> past = situation_.draws.certain_past();
    RootHistory root{{.position = board}, true, {past.begin(), past.end()}};
    root.history.memory[board.side_to_move()] = own_memory_;
    root.history.memory[opposite(board.side_to_move())] = random_.next();
    root.history.clock = static_cast<std::uint16_t>(situation_.draws.clock_on(board));
    subgame_.add_group(0);
    return subgame_.add_root(std::move(root), 1, 0);
}

/// A move that the host does not allow is worth less than any loss, and is never expanded.
void FreshRoots::expand(Leaf& leaf) {
    const MoveList moves = legal_moves(leaf.history().position);
    std::vector<std::uint32_t> forbidden;
    for (std::uint32_t action = 0; action < moves.size(); ++action) {
        if (!situation_.allowed.contains(moves[action])) forbidden.push_back(action);
    }
    for (const std::uint32_t action : forbidden) leaf.payoffs()[action] = -1;
    const cfr::NodeId node = subgame_.expand(leaf.edge(), leaf.history(), leaf.payoffs());
    for (const std::uint32_t action : forbidden) subgame_.tree().set_leaf({node, action}, cfr::closed_leaf);
}

std::uint64_t FreshRoots::add_batch(std::span<const Position> boards, Workforce& workforce,
                                    float last_value) {
    leaves_.resize(boards.size());
    std::size_t group = subgame_.groups().size();
    for (std::size_t i = 0; i < boards.size(); ++i) leaves_[i].pick(subgame_, add_root(boards[i]), settings_);
    workforce.evaluate(leaves_);
    std::uint64_t nodes = 0;
    for (Leaf& leaf : leaves_) {
        expand(leaf);
        const float board_value = *std::max_element(leaf.payoffs().begin(), leaf.payoffs().end());
        subgame_.groups()[group++].alternative = std::min(board_value, last_value);
        nodes += leaf.payoffs().size();
    }
    return nodes;
}

std::uint64_t FreshRoots::add_all(std::span<const Position> boards, Workforce& workforce) {
    return add_batch(boards, workforce, 1);
}

std::uint64_t FreshRoots::add(Workforce& workforce, const SearchLimits& limits,
                              std::optional<float> last_value) {
    const std::vector<Position> boards = draw_boards();
    const Deadline deadline = limits.deadline.portion(0.5);
    std::uint64_t nodes = 0;
    // A few at a time, so that a slow evaluator or a small budget gets fewer roots and still has time to
    // solve.
    for (std::span<const Position> rest = boards; !rest.empty();) {
        const std::size_t batch = std::min(4 * workforce.size(), rest.size());
        nodes += add_batch(rest.first(batch), workforce, last_value.value_or(1));
        rest = rest.subspan(batch);
        if (deadline.passed() || (limits.nodes && 2 * nodes >= *limits.nodes)) break;
    }
    return nodes;
}

}  // namespace fogbow
