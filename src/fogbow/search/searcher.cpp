#include "fogbow/search/searcher.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "fogbow/chess/moves.hpp"
#include "fogbow/search/carry_over.hpp"
#include "fogbow/search/fresh_roots.hpp"
#include "fogbow/search/growth.hpp"
#include "fogbow/search/purification.hpp"

namespace fogbow {
namespace {

bool allows_all(const MoveList& allowed, const MoveList& moves) {
    return std::all_of(moves.begin(), moves.end(), [&](Move move) { return allowed.contains(move); });
}

}  // namespace

Searcher::Searcher(const SearchSettings& settings, Workforce& workforce, std::uint64_t seed)
    : settings_(settings), workforce_(workforce), random_(seed) {}

void Searcher::forget() {
    subgame_.reset();
    spare_.reset();
}

std::span<const RootHistory> Searcher::roots() const {
    return subgame_ ? std::span(subgame_->roots()) : std::span<const RootHistory>();
}

std::size_t Searcher::resident_bytes() const {
    return (subgame_ ? subgame_->resident_bytes() : 0) + (spare_ ? spare_->resident_bytes() : 0);
}

std::vector<float> Searcher::carry_roots(const Situation& situation, Deadline deadline) {
    std::swap(subgame_, spare_);
    if (!subgame_) subgame_ = std::make_unique<Subgame>(settings_.tree_bytes);
    subgame_->restart(situation.draws.own_formations());

    const std::span<const Observation> seen = situation.observations;
    const Position any = situation.belief.board(0);
    if (seen.size() != ply_ + 2) value_.reset();
    std::vector<float> reaches;
    if (spare_ && value_ && settings_.carry != Carry::Nothing &&
        allows_all(situation.allowed, legal_moves(any))) {
        const TwoPlies plies{seen[ply_].own_move.value_or(Move{}), seen[ply_].view, seen[ply_ + 1].view,
                             any.en_passant()};
        reaches = carry_over(*spare_, weights_, plies, settings_, deadline, *subgame_);
    }
    // A small tree's pages are worth keeping for the next move. A large one's are needed for this.
    if (spare_ && spare_->resident_bytes() > settings_.tree_bytes / 8) spare_.reset();
    return reaches;
}

void Searcher::set_priors(std::vector<float> reaches) {
    std::vector<cfr::RootGroup>& groups = subgame_->groups();
    reaches.resize(groups.size(), 0);
    const float total = std::accumulate(reaches.begin(), reaches.end(), 0.0F);
    const float uniform = 1 / static_cast<float>(groups.size());
    for (std::size_t i = 0; i < groups.size(); ++i) {
        groups[i].prior = total > 0 ? (0.5F * reaches[i] / total) + (0.5F * uniform) : uniform;
    }
}

/// Means over the possible boards by their priors. The solver's own values count only the boards that the
/// opponent enters, which makes them gloomy.
std::vector<float> Searcher::move_values(std::size_t actions) const {
    const cfr::Tree& tree = subgame_->tree();
    std::vector<float> values(actions);
    float total = 0;
    for (const cfr::RootGroup& group : subgame_->groups()) {
        for (std::size_t i = group.first_root; i < group.first_root + group.root_count; ++i) {
            const cfr::Root& root = tree.roots()[i];
            if (!subgame_->roots()[i].possible || !cfr::is_node(root.link)) continue;
            const float weight = group.prior * root.chance;
            total += weight;
            for (std::uint32_t action = 0; action < actions; ++action) {
                values[action] += weight * tree.value({root.link, action});
            }
        }
    }
    for (float& value : values) value /= total;
    return values;
}

std::uint64_t Searcher::ponder(const SearchLimits& limits) {
    if (!subgame_ || !value_) return 0;
    const cfr::InfosetId ours = subgame_->tree().node(subgame_->possible_node()).infoset;
    subgame_->tree().commit_to(ours, action_);
    workforce_.set_deadline(limits.deadline);
    Growth growth(*subgame_, ours, settings_, workforce_, random_);
    growth.run(limits, 0);
    weights_.assign(growth.gadget().weights().begin(), growth.gadget().weights().end());
    return growth.nodes();
}

SearchResult Searcher::search(const Situation& situation, const SearchLimits& limits) {
    const Position any = situation.belief.board(0);
    const MoveList moves = legal_moves(any);
    SearchResult result;
    result.move = situation.allowed[0];
    if (std::none_of(moves.begin(), moves.end(),
                     [&](Move move) { return situation.allowed.contains(move); })) {
        forget();
        return result;
    }

    // Reading the result off the tree takes time too.
    SearchLimits own_limits{limits.deadline.portion(0.985), limits.nodes};
    workforce_.set_deadline(own_limits.deadline);
    std::vector<float> reaches = carry_roots(situation, limits.deadline.portion(0.25));
    result.carried_roots = subgame_->roots().size();
    const std::uint64_t root_nodes =
        FreshRoots(*subgame_, situation, settings_, random_).add(workforce_, own_limits, value_);
    set_priors(std::move(reaches));

    const cfr::Tree& tree = subgame_->tree();
    const cfr::InfosetId ours = tree.node(subgame_->possible_node()).infoset;
    if (any.can_take_king() || situation.allowed.size() == 1) own_limits.nodes = 0;
    Growth growth(*subgame_, ours, settings_, workforce_, random_);
    growth.run(own_limits, root_nodes);

    std::vector<float> strategy(tree.strategy(tree.infoset(ours)),
                                tree.strategy(tree.infoset(ours)) + moves.size());
    std::vector<bool> stable = growth.stable();
    for (std::size_t i = 0; i < moves.size(); ++i) {
        if (situation.allowed.contains(moves[i])) continue;
        strategy[i] = -1;
        stable[i] = false;
    }
    result.under_resolve = growth.gadget().resolve_share() > 0;
    const std::vector<float> mix = purify(strategy, stable, result.under_resolve);
    const std::vector<float> values = move_values(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
        if (strategy[i] < 0) continue;
        result.moves.push_back({moves[i], values[i], strategy[i], mix[i]});
        result.value += strategy[i] * values[i];
    }
    std::stable_sort(result.moves.begin(), result.moves.end(), [](const MoveReport& a, const MoveReport& b) {
        return std::tie(a.mix, a.probability, a.value) > std::tie(b.mix, b.probability, b.value);
    });
    action_ = static_cast<std::uint32_t>(random_.pick(mix));
    result.move = moves[action_];
    result.nodes = growth.nodes();
    result.iterations = growth.iterations();
    result.roots = roots().size();
    result.extra_roots = static_cast<std::size_t>(std::count_if(
        roots().begin(), roots().end(), [](const RootHistory& root) { return !root.possible; }));

    ply_ = situation.observations.size();
    value_ = result.value;
    weights_.assign(growth.gadget().weights().begin(), growth.gadget().weights().end());
    return result;
}

}  // namespace fogbow
