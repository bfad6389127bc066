#include "fogbow/arena/game_runner.hpp"

#include "fogbow/base/error.hpp"
#include "fogbow/base/text.hpp"
#include "fogbow/belief/belief.hpp"
#include "fogbow/search/subgame.hpp"

namespace fogbow {

Clock parse_clock(std::string_view text) {
    constexpr double one_day = 86400;
    const std::size_t plus = text.find('+');
    const double base = parse_number<double>(text.substr(0, plus)).value_or(-1);
    const double increment =
        plus == std::string_view::npos ? 0 : parse_number<double>(text.substr(plus + 1)).value_or(-1);
    if (base > 0 && base <= one_day && increment >= 0 && increment <= one_day) {
        return {Seconds(base), Seconds(increment)};
    }
    throw InputError("{} is not a clock in seconds with an increment, such as 180+2", quote(text));
}

void Conduct::add(const Conduct& other) {
    moves += other.moves;
    late_moves += other.late_moves;
    illegal_moves += other.illegal_moves;
    total_time += other.total_time;
    longest_move = std::max(longest_move, other.longest_move);
}

std::optional<TruthHeld> truth_held(const Player& player, const Position& truth) {
    const std::optional<Mind> mind = player.mind();
    if (!mind) return std::nullopt;
    for (const RootHistory& root : mind->roots) {
        if (root.possible && root.history.position == truth) return TruthHeld::InRoots;
    }
    return mind->belief.contains(truth) ? TruthHeld::InBelief : TruthHeld::Lost;
}

GameLog run_game(Referee& referee, const std::array<Player*, 2>& players, std::array<MoveLimits, 2> limits) {
    GameLog log;
    while (!referee.outcome().is_over() && !stop_requested) {
        const Color side = referee.side_to_move();
        MoveLimits& own = limits[side];
        const Stopwatch watch;
        const std::optional<Move> move = players[side]->choose(referee.seat(side), own);
        const Milliseconds taken = watch.elapsed();
        if (stop_requested) break;

        const bool flagged = own.clock && taken > own.clock->remaining;
        const bool late = flagged || (own.deadline && taken > *own.deadline + lateness_margin);
        const bool illegal = move && !referee.seat(side).legal_moves.contains(*move);
        log.conduct[side].add({1, late ? 1U : 0U, illegal ? 1U : 0U, taken, taken});
        if (own.clock) own.clock->remaining += own.clock->increment - taken;

        if (flagged) {
            referee.forfeit(side, Ending::Timeout);
        } else if (!move || illegal) {
            referee.forfeit(side, illegal ? Ending::IllegalMove : Ending::Resignation);
        } else {
            const Game& game = referee.truth().reveal();
            if (const std::optional<TruthHeld> held = truth_held(*players[side], game.position())) {
                log.notes.resize(game.moves().size());
                log.notes.push_back({.truth = held});
            }
            referee.play(*move);
            if (!referee.outcome().is_over()) players[side]->see_own_move(referee.seat(side));
        }
    }
    return log;
}

}  // namespace fogbow
