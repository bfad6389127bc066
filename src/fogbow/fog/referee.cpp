#include "fogbow/fog/referee.hpp"

namespace fogbow {

Referee::Referee(const Setup& start, Rules rules) : truth_(start, rules) {
    for (const Color side : colors) {
        seats_[side].start = start;
        seats_[side].side = side;
        seats_[side].rules = rules;
    }
    deal_moves();
}

Referee Referee::following(const Game& game) {
    Referee referee(game.start(), game.rules());
    for (const Move move : game.moves()) referee.play(move);
    return referee;
}

void Referee::play(Move move) {
    truth_.game_.play(move);
    for (Seat& seat : seats_) seat.witness(truth_.game_.position(), move);
    deal_moves();
}

void Referee::conclude(Outcome outcome) {
    truth_.game_.conclude(outcome);
    deal_moves();
}

void Referee::deal_moves() {
    seats_[side_to_move()].legal_moves = truth_.game_.legal_moves();
    seats_[opposite(side_to_move())].legal_moves = MoveList();
}

}  // namespace fogbow
