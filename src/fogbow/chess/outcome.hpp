#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "fogbow/chess/types.hpp"

namespace fogbow {

enum class Result : std::uint8_t { Unfinished, WhiteWins, BlackWins, Draw };

enum class Ending : std::uint8_t {
    None,
    KingTaken,
    Checkmate,
    NoMoves,
    FiftyMoves,
    Repetition,
    InsufficientMaterial,
    Resignation,
    Timeout,
    IllegalMove,
    Abandonment,
    Agreement,
    EngineFailure,
    Adjudication,
};

constexpr Result win_for(Color winner) {
    return winner == White ? Result::WhiteWins : Result::BlackWins;
}

struct Outcome {
    Result result = Result::Unfinished;
    Ending ending = Ending::None;

    bool is_over() const { return result != Result::Unfinished; }
    friend bool operator==(Outcome, Outcome) = default;
};

/// `1-0`, `0-1`, `1/2-1/2` or `*`.
std::string_view name_of(Result result);
std::optional<Result> parse_result(std::string_view text);

/// A few words, such as "king taken".
std::string_view name_of(Ending ending);

/// For people: "1-0 (king taken)".
std::string describe(Outcome outcome);

}  // namespace fogbow
