#include <algorithm>

#include <fmt/format.h>

#include "cli/common_flags.hpp"
#include "cli/json_output.hpp"
#include "cli/terminal.hpp"
#include "fogbow/chess/fen.hpp"
#include "fogbow/chess/notation.hpp"
#include "fogbow/fog/referee.hpp"

namespace fogbow::cli {
namespace {

class ViewCommand final : public Command {
    Help help() const override {
        return {"view", "Show a position as one side sees it", R"(fogbow view --moves "e4 d5" --side white)"};
    }

    std::vector<Argument> arguments() override {
        return {game_.fen_flag(), game_.moves_flag(), game_.rules_flag(),
                side_flag(side_, "Whose view").require(), json_flag(json_)};
    }

    int run() override {
        const Game game = game_.game();
        const View view = Referee::following(game).seat(side_.value_or(White)).view();
        const std::string fen = to_fen(game.current(), game.rules());
        std::vector<std::string> moves;
        for (const Move move : game.legal_moves()) moves.push_back(to_uci(move));
        std::sort(moves.begin(), moves.end());

        if (json_) {
            print_json({{"fen", fen},
                        {"view", view.to_string()},
                        {"moves", moves},
                        {"result", name_of(game.outcome().result)}});
            return 0;
        }
        fmt::print("{}\nTrue board: {}\n", draw_board(view), fen);
        if (game.outcome().is_over()) {
            fmt::print("Result: {}\n", describe(game.outcome()));
        } else {
            fmt::print("Moves for {}: {}\n", name_of(game.position().side_to_move()), fmt::join(moves, " "));
        }
        return 0;
    }

    GameFlags game_;
    std::optional<Color> side_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> view_command() {
    return std::make_unique<ViewCommand>();
}

}  // namespace fogbow::cli
