// Prints positions of random games of standard chess for compare.py, one a line:
// FEN; the ending; each move as UCI=SAN; the move that is played.

#include <cstdio>

#include "fogbow/base/text.hpp"
#include "fogbow/chess/fen.hpp"
#include "fogbow/chess/game.hpp"
#include "fogbow/chess/moves.hpp"
#include "fogbow/chess/notation.hpp"

using namespace fogbow;

namespace {

/// False if something that Fogbow wrote does not read back the same.
bool print_position(const Game& game, const std::string& played) {
    const std::string fen = to_fen(game.current(), Rules::Standard);
    bool reads_back = parse_fen(fen, Rules::Standard).position == standard_form(game.position());
    fmt::print("{};{};", fen, name_of(game.outcome().ending));
    for (const Move move : legal_moves(game.position(), Rules::Standard)) {
        const std::string san = to_san(game.position(), move, Rules::Standard);
        reads_back = reads_back && parse_move(game.position(), san, Rules::Standard) == move;
        fmt::print("{}={} ", to_uci(move), san);
    }
    fmt::print(";{}\n", played);
    return reads_back;
}

}  // namespace

int main(int argc, char** argv) try {
    Random random(1);
    Game game({}, Rules::Standard);
    for (int left = parse_in_range(argc > 1 ? argv[1] : "", 1, 1'000'000'000); left > 0; --left) {
        const MoveList moves = game.legal_moves();
        const Move move = moves.empty() ? Move{} : moves[random.below(moves.size())];
        if (!print_position(game, moves.empty() ? "" : to_uci(move))) return 1;
        if (moves.empty()) {
            game = Game({}, Rules::Standard);
        } else {
            game.play(move);
        }
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
