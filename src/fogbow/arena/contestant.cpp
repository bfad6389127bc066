#include "fogbow/arena/contestant.hpp"

#include <algorithm>

#include "fogbow/base/text.hpp"
#include "fogbow/player/baselines.hpp"
#include "fogbow/player/standard_player.hpp"

namespace fogbow {
namespace {

using Kind = PlayerSpec::Kind;

/// CHEATS: it plays Stockfish's move on the true board. A yardstick, and the only player that is given it.
class CheatingSeer final : public Player {
public:
    CheatingSeer(const TrueBoard& truth, UciEvaluator& stockfish) : truth_(truth), stockfish_(stockfish) {}

    std::optional<Move> choose(const Seat& seat, const MoveLimits& limits) override {
        const Position& position = truth_.reveal().position();
        const Deadline deadline = limits.clock ? Deadline::after(plan_time(limits).most) : Deadline();
        if (!position.can_take_king()) {
            const auto lines = stockfish_.engine().analyse(position, 1, deadline);
            if (lines && !lines->empty()) return lines->front().moves[0];
        }
        std::vector<float> values(seat.legal_moves.size());
        stockfish_.set_deadline(deadline);
        stockfish_.value_moves(position, seat.legal_moves, values);
        return seat.legal_moves[static_cast<std::size_t>(std::max_element(values.begin(), values.end()) -
                                                         values.begin())];
    }

private:
    const TrueBoard& truth_;
    UciEvaluator& stockfish_;
};

}  // namespace

Contestant::Contestant(PlayerSpec spec, Rules rules) : spec_(std::move(spec)), rules_(rules) {
    at_place("player " + quote(spec_.text), [&] {
        if (spec_.kind == Kind::Average && rules != Rules::Fog) throw InputError("it plays only under fog");
        if (spec_.kind == Kind::Engine || spec_.kind == Kind::Average) {
            engine_ = std::make_unique<Engine>(spec_.engine);
        }
        if (spec_.kind == Kind::Average || spec_.kind == Kind::Seer) {
            const Seconds patience(5 * spec_.depth);
            stockfish_ = std::make_unique<UciEvaluator>(UciOptions{find_stockfish(), spec_.depth, patience});
        }
    });
}

std::unique_ptr<Player> Contestant::sit(const TrueBoard& truth, std::uint64_t seed) {
    switch (spec_.kind) {
        case Kind::Random: return std::make_unique<RandomPlayer>(seed);
        case Kind::Greedy: return std::make_unique<GreedyPlayer>(seed);
        case Kind::Average:
            return std::make_unique<AveragePlayer>(*stockfish_, engine_->updater(),
                                                   spec_.engine.belief_options(seed));
        case Kind::Seer: return std::make_unique<CheatingSeer>(truth, *stockfish_);
        default: break;
    }
    if (rules_ == Rules::Standard) {
        return std::make_unique<StandardPlayer>(engine_->workforce().first_evaluator(), spec_.engine.level,
                                                seed);
    }
    return std::make_unique<EnginePlayer>(*engine_, seed);
}

}  // namespace fogbow
