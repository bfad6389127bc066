#pragma once

#include "fogbow/base/json_field.hpp"
#include "fogbow/review/review.hpp"

namespace fogbow {

/// Mistboard's request to analyse a game.
struct AnalysisRequest {
    GameRecord game;
    ReviewSettings settings;

    /// Throws InputError with the field or the move at fault.
    static AnalysisRequest parse(const JsonField& json);
};

/// A review in the form that Mistboard reads. It searches each true board briefly for the chart.
nlohmann::ordered_json analysis_json(const GameReview& review);

}  // namespace fogbow
