#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fogbow/belief/belief.hpp"
#include "fogbow/fog/referee.hpp"

namespace fogbow::test {

inline constexpr std::string_view start_fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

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
