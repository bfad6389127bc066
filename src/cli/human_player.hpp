#pragma once

#include <string>

#include "fogbow/player/player.hpp"

namespace fogbow::cli {

/// A person at the terminal. Like any player, it is shown only its own seat.
class HumanPlayer final : public Player {
public:
    /// With `shares_screen`, the screen is wiped between turns, so that two people can play under fog.
    explicit HumanPlayer(bool shares_screen) : shares_screen_(shares_screen) {}

    std::optional<Move> choose(const Seat& seat, const MoveLimits& limits) override;
    void see_own_move(const Seat& seat, const MoveLimits& limits) override;

    /// Whether the person left the game unfinished, which `choose` cannot tell from resigning.
    bool has_left() const { return has_left_; }

private:
    std::optional<std::string> ask(std::string_view prompt);
    std::optional<Move> read_move(const Seat& seat, const MoveLimits& limits);

    bool shares_screen_;
    bool has_left_ = false;
};

}  // namespace fogbow::cli
