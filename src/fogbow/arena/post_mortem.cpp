#include "fogbow/arena/post_mortem.hpp"

#include "fogbow/eval/network_evaluator.hpp"
#include "fogbow/search/alpha_beta.hpp"

namespace fogbow {

std::string_view cause_of_loss(const GameRecord& game, Ending ending, Color loser) {
    if (ending == Ending::Timeout) return "time";
    if (ending == Ending::IllegalMove || ending == Ending::EngineFailure) return "forfeit";

    constexpr std::uint64_t nodes = 500;
    NetworkEvaluator evaluator;
    AlphaBeta search(evaluator, 4 * nodes);
    std::string_view cause = "other";
    float worst = -1;
    Setup setup = game.start;
    for (std::size_t ply = 0; ply < game.moves.size(); setup = setup.after(game.moves[ply++])) {
        const std::optional<TruthHeld> held = game.note(ply).truth;
        if (!held || setup.position.side_to_move() != loser) continue;
        const AlphaBeta::Comparison values = search.compare(setup, game.moves[ply], game.rules, {{}, nodes});
        if (values.best_value - values.played_value <= worst) continue;
        worst = values.best_value - values.played_value;
        cause = cause_of(*held);
    }
    return cause;
}

}  // namespace fogbow
