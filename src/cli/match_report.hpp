#pragma once

#include <string>

#include "fogbow/arena/match.hpp"

namespace fogbow::cli {

/// `55.0% ± 4.1% (+50 =10 -40)`.
std::string describe(const Score& score);

void print_match(const MatchSettings& settings, const Standings& standings, const std::string& file);
void print_match_as_json(const MatchSettings& settings, const Standings& standings, const std::string& file);

}  // namespace fogbow::cli
