#pragma once

#include <string>
#include <string_view>

#include "fogbow/fog/view.hpp"

namespace fogbow::cli {

/// Whether the standard output is a terminal that takes colours. `NO_COLOR` turns them off.
bool has_colours();

/// The view from its own side, in colours on a terminal and in letters elsewhere. `marked` squares stand out.
std::string draw_board(const View& view, Bitboard marked = 0);

/// One line on the standard error that is written over as work goes on, if that is a terminal.
class Progress {
public:
    Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear(); }

    void show(std::string_view text);

    /// To be called before anything else is printed.
    void clear();

private:
    bool enabled_;
    bool shown_ = false;
};

}  // namespace fogbow::cli
