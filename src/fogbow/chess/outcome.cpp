#include "fogbow/chess/outcome.hpp"

#include <fmt/core.h>

namespace fogbow {

std::string_view name_of(Result result) {
    constexpr std::array<std::string_view, 4> names{"*", "1-0", "0-1", "1/2-1/2"};
    return names[static_cast<std::size_t>(result)];
}

std::optional<Result> parse_result(std::string_view text) {
    for (const Result result : {Result::Unfinished, Result::WhiteWins, Result::BlackWins, Result::Draw}) {
        if (text == name_of(result)) return result;
    }
    return std::nullopt;
}

std::string_view name_of(Ending ending) {
    switch (ending) {
        case Ending::KingTaken: return "king taken";
        case Ending::Checkmate: return "checkmate";
        case Ending::NoMoves: return "no legal move";
        case Ending::FiftyMoves: return "fifty-move rule";
        case Ending::Repetition: return "threefold repetition";
        case Ending::InsufficientMaterial: return "insufficient material";
        case Ending::Resignation: return "resignation";
        case Ending::Timeout: return "out of time";
        case Ending::IllegalMove: return "illegal move";
        case Ending::Abandonment: return "abandonment";
        case Ending::Agreement: return "agreement";
        case Ending::EngineFailure: return "engine failure";
        case Ending::Adjudication: return "adjudication";
        default: return "unfinished";
    }
}

std::string describe(Outcome outcome) {
    return fmt::format("{} ({})", name_of(outcome.result), name_of(outcome.ending));
}

}  // namespace fogbow
