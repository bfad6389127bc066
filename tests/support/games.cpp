#include "support/games.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "fogbow/chess/fen.hpp"
#include "fogbow/chess/moves.hpp"
#include "fogbow/chess/notation.hpp"

namespace fogbow::test {

Game game_of(std::string_view fen, std::string_view moves, Rules rules) {
    Game game(parse_fen(fen, rules), rules);
    game.play_text(moves);
    return game;
}

Position position_of(std::string_view fen, std::string_view moves) {
    return game_of(fen, moves).position();
}

Seat seat_of(std::string_view fen, std::string_view moves, Color side) {
    return Referee::following(game_of(fen, moves)).seat(side);
}

std::string names_of(const MoveList& moves) {
    std::vector<std::string> names;
    for (const Move move : moves) names.push_back(to_uci(move));
    std::sort(names.begin(), names.end());
    return fmt::format("{}", fmt::join(names, " "));
}

Game random_game(const Setup& start, std::size_t plies, Random& random) {
    Game game(start);
    while (game.moves().size() < plies && !game.outcome().is_over()) {
        const Position& position = game.position();
        const MoveList moves = game.legal_moves();
        std::vector<float> weights;
        for (const Move move : moves) {
            float weight = position.captured_by(move) == NoPiece ? 1 : 4;
            if (move.kind() == Move::Castling || move.kind() == Move::EnPassant) weight = 20;
            if (position.after(move).en_passant() != no_square) weight = 20;
            weights.push_back(position.captured_by(move) == King ? 0 : weight);
        }
        const Move move = moves[random.pick(weights)];
        if (position.captured_by(move) == King) break;
        game.play(move);
    }
    return game;
}

Updater& shared_updater() {
    static ThreadPool one_thread(1);
    static Updater updater(one_thread);
    return updater;
}

Belief belief_of(const Seat& seat, const BeliefOptions& options) {
    Belief belief(seat.start.position, seat.side, shared_updater(), options);
    for (const Observation& observation : seat.observations) belief.observe(observation);
    return belief;
}

View view_by_definition(const Position& position, Color side) {
    const Square en_passant = position.side_to_move() == side ? position.en_passant() : no_square;
    Bitboard visible = position.pieces().of(side);
    for (const Move move :
         pseudo_legal_moves(Position(position.pieces(), side, position.castling_rooks(), en_passant))) {
        visible |= bit(move.to()) | bit(move.victim_square());
    }
    return {side, visible, position.pieces()};
}

}  // namespace fogbow::test
