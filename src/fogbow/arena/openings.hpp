#pragma once

#include <optional>
#include <vector>

#include "fogbow/records/game_record.hpp"

namespace fogbow {

/// Where the games of a match begin. The moves are played for both sides, and each sees only its own views.
struct Openings {
    static constexpr std::size_t default_plies = 4;
    static constexpr std::size_t max_book_games = 1'000'000;

    Setup start;
    Rules rules = Rules::Fog;
    std::size_t plies = default_plies;  ///< drawn from `start`, or the most that is taken of a book's game
    std::vector<Game> book;             ///< used in order, and then again

    /// Throws InputError if the game cannot be an opening under these rules.
    void add_to_book(const GameRecord& game);

    /// Without a book, moves that people play and that keep the true board level.
    Game draw(std::size_t number, std::uint64_t seed) const;

    bool all_start_as_usual() const;

    /// Differs, but for chance, if the openings do.
    std::uint64_t hash() const;
};

}  // namespace fogbow
