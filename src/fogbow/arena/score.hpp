#pragma once

#include <cmath>
#include <cstddef>
#include <optional>

namespace fogbow {

/// A match's results for its first player.
struct Score {
    std::size_t wins = 0;
    std::size_t draws = 0;
    std::size_t losses = 0;

    std::size_t games() const { return wins + draws + losses; }

    /// From 0 to 1, with a draw as a half.
    double share() const { return games() == 0 ? 0.5 : mean_of(1, 0.5, 0); }

    /// Half the width of the share's 95% interval. Adding a win and a loss keeps it above zero after a sweep.
    double error() const {
        const Score padded{wins + 1, draws, losses + 1};
        const double mean = padded.share();
        return 1.96 *
               std::sqrt((padded.mean_of(1, 0.25, 0) - (mean * mean)) / static_cast<double>(padded.games()));
    }

    /// The rating difference that a share stands for; nothing at or beyond 0 and 1.
    static std::optional<double> elo_of(double share) {
        if (share <= 0 || share >= 1) return std::nullopt;
        return 400 * std::log10(share / (1 - share));
    }

private:
    double mean_of(double win, double draw, double loss) const {
        return ((win * static_cast<double>(wins)) + (draw * static_cast<double>(draws)) +
                (loss * static_cast<double>(losses))) /
               static_cast<double>(games());
    }
};

}  // namespace fogbow
