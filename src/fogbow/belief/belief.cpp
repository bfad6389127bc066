#include "fogbow/belief/belief.hpp"

#include <algorithm>
#include <unordered_map>

#include "fogbow/belief/guess.hpp"
#include "fogbow/belief/transition.hpp"

namespace fogbow {

std::string_view name_of(Certainty certainty) {
    constexpr std::array<std::string_view, 3> names{"exact", "sampled", "guessed"};
    return names[static_cast<std::size_t>(certainty)];
}

Belief::Belief(const Position& start, Color observer, Updater& updater, const BeliefOptions& options)
    : updater_(&updater), options_(options), random_(options.seed), frame_(start, observer) {
    const std::optional<PackedBoard> board = frame_.pack(start);
    if (!board) throw InputError("a side has more than 16 pieces");
    if (options.max_boards == 0) throw InputError("a belief needs room for at least one board");
    set_.push_back(*board, 1);
}

UpdateLimits Belief::limits(Deadline deadline) {
    return {options_.max_boards, deadline, {.salt = random_.next()}};
}

void Belief::observe(const Observation& observation, Deadline deadline) {
    const Transition transition(frame_, observation);
    const Expansion expansion{[&](const BoardSet& parents, std::size_t first, std::size_t last,
                                  Candidate* out) { return transition.apply(parents, first, last, out); },
                              transition.may_merge()};
    const UpdateReport report = updater_->run(set_, expansion, limits(deadline), set_);
    if (report.successors == 0) {
        if (is_exact() && report.complete) throw Contradiction("no board fits this view and those before it");
        constexpr std::size_t guesses_wanted = 512;
        BoardSet guesses =
            guess_boards(set_, transition, std::min(guesses_wanted, options_.max_boards), random_);
        if (guesses.size() == 0) throw Contradiction("no board with the opponent's pieces fits this view");
        set_ = std::move(guesses);
        certainty_ = Certainty::Guessed;
    } else if (!report.complete) {
        certainty_ = std::max(certainty_, Certainty::Sampled);
    }
    frame_ = transition.frame();
    last_successors_ = report.successors;
    ++plies_;
}

bool Belief::contains(const Position& position) const {
    const std::optional<PackedBoard> board = frame_.pack(position);
    return board && std::find(set_.boards.begin(), set_.boards.end(), *board) != set_.boards.end();
}

std::vector<Position> Belief::sample(std::size_t wanted, Random& random) const {
    // The first steps of a Fisher-Yates shuffle, which stores only the places that it has changed.
    std::unordered_map<std::size_t, std::size_t> moved;
    const auto at = [&](std::size_t place) {
        const auto found = moved.find(place);
        return found == moved.end() ? place : found->second;
    };
    std::vector<Position> boards;
    for (std::size_t i = 0; i < std::min(wanted, size()); ++i) {
        const std::size_t place = i + random.below(size() - i);
        boards.push_back(board(at(place)));
        const std::size_t replacement = at(i);
        moved[place] = replacement;
    }
    return boards;
}

}  // namespace fogbow
