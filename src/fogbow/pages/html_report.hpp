#pragma once

#include <string>
#include <string_view>

#include "fogbow/review/review.hpp"

namespace fogbow {

/// A report is its start, any number of games, and its end. It is one file, and loads nothing.
std::string html_report_start(std::string_view title);
std::string html_report_game(const GameReview& review);
std::string html_report_end();

}  // namespace fogbow
