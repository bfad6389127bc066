#include "fogbow/records/game_record.hpp"

#include "fogbow/base/text.hpp"
#include "fogbow/chess/moves.hpp"

namespace fogbow {
namespace {

Ending ending_in_words(std::string_view termination) {
    const std::string words = letters_of(termination);
    constexpr std::array<std::pair<std::string_view, Ending>, 8> clues{{{"resign", Ending::Resignation},
                                                                        {"adjudicat", Ending::Adjudication},
                                                                        {"time", Ending::Timeout},
                                                                        {"abandon", Ending::Abandonment},
                                                                        {"agree", Ending::Agreement},
                                                                        {"infraction", Ending::IllegalMove},
                                                                        {"repetition", Ending::Repetition},
                                                                        {"fifty", Ending::FiftyMoves}}};
    for (const auto& [clue, ending] : clues) {
        if (words.find(clue) != std::string::npos) return ending;
    }
    return Ending::None;
}

}  // namespace

std::string_view name_of(TruthHeld held) {
    constexpr std::array<std::string_view, 3> names{"lost", "belief", "roots"};
    return names[static_cast<std::size_t>(held)];
}

std::string_view cause_of(TruthHeld held) {
    constexpr std::array<std::string_view, 3> names{"belief", "sample", "decision"};
    return names[static_cast<std::size_t>(held)];
}

std::optional<TruthHeld> parse_truth_held(std::string_view name) {
    for (const TruthHeld held : {TruthHeld::Lost, TruthHeld::InBelief, TruthHeld::InRoots}) {
        if (name == name_of(held)) return held;
    }
    return std::nullopt;
}

GameRecord GameRecord::of(const Game& game, std::string name) {
    return {std::move(name), game.outcome().result, game.rules(), game.start(), game.moves()};
}

const MoveNote& GameRecord::note(std::size_t index) const {
    static const MoveNote none;
    return index < notes.size() ? notes[index] : none;
}

MoveNote& GameRecord::edit_note(std::size_t index) {
    if (index >= notes.size()) notes.resize(index + 1);
    return notes[index];
}

Setup GameRecord::after(std::size_t plies) const {
    Setup setup = start;
    for (std::size_t i = 0; i < plies; ++i) setup = setup.after(moves[i]);
    return setup;
}

Seat GameRecord::seat(Color side, std::size_t plies) const {
    Seat seat{start, side, rules};
    Position position = start.position;
    for (std::size_t i = 0; i < plies; ++i) {
        position = position.after(moves[i]);
        seat.witness(position, moves[i]);
    }
    if (position.side_to_move() == side) seat.legal_moves = legal_moves(position, rules);
    return seat;
}

Ending GameRecord::ending() const {
    if (after(moves.size()).position.king_taken()) return Ending::KingTaken;
    Game game(start, rules);
    for (std::size_t i = 0; i < moves.size() && !game.outcome().is_over(); ++i) game.play(moves[i]);
    if (game.outcome().is_over() && game.outcome().result == result) return game.outcome().ending;
    const Ending sites_own = ending_in_words(tags["MistboardTermination"]);
    return sites_own != Ending::None ? sites_own : ending_in_words(tags["Termination"]);
}

std::string GameRecord::player(Color side) const {
    const std::string_view tag = side == White ? "White" : "Black";
    return std::string(tags[tag].empty() ? tag : tags[tag]);
}

std::string_view termination_of(Ending ending) {
    switch (ending) {
        case Ending::Resignation: return "resignation";
        case Ending::Timeout: return "time forfeit";
        case Ending::Abandonment: return "abandoned";
        case Ending::Agreement: return "agreement";
        case Ending::Adjudication: return "adjudication";
        case Ending::IllegalMove: return "rules infraction";
        default: return "";
    }
}

}  // namespace fogbow
