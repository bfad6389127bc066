#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "fogbow/belief/belief.hpp"
#include "fogbow/fog/referee.hpp"

namespace fogbow::test {

inline constexpr std::string_view start_fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Starts from which random games soon castle, promote and take en passant.
inline constexpr std::array<std::string_view, 7> tricky_starts{
    start_fen,
    "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1",
    "r3k2r/pp4pp/8/2P2P2/2p2p2/8/PP4PP/R3K2R b KQkq - 0 1",
    "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq - 0 1",
    "rn2k2r/1P4P1/8/8/8/8/1p4p1/R1B1K2R w KQkq - 0 1",
    "4k3/1p1p1p1p/8/P1P1P1P1/p1p1p1p1/8/1P1P1P1P/4K3 w - - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b KQkq a3 0 1",
};

Game game_of(std::string_view fen, std::string_view moves = "", Rules rules = Rules::Fog);
Position position_of(std::string_view fen, std::string_view moves = "");
Seat seat_of(std::string_view fen, std::string_view moves, Color side);

/// In UCI, sorted, with spaces between.
std::string names_of(const MoveList& moves);

/// A game that favours castling, en passant, double steps and captures, and takes no king.
Game random_game(const Setup& start, std::size_t plies, Random& random);

/// One thread's updater, for the whole test program.
Updater& shared_updater();

Belief belief_of(const Seat& seat, const BeliefOptions& options = {});

/// A side's view by the rules' wording: its own squares, where its moves end, and an en passant victim.
View view_by_definition(const Position& position, Color side);

}  // namespace fogbow::test
