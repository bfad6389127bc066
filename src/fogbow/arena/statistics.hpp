#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace fogbow {

/// Pairs of games with one opening and the colours swapped, counted by the half points that one player took
/// in them. Their spread leaves out what is due to the opening and the colour.
struct Pentanomial {
    std::array<std::size_t, 5> pairs{};

    std::size_t size() const;
    double share() const;

    /// Half the width of the 95% interval of the Elo difference; nothing while that has no bound.
    std::optional<double> elo_error() const;

    /// The likelihood of superiority: the chance that the player is the stronger one.
    double superiority() const;

private:
    double standard_error() const;
};

/// A sequential test of "the difference is `elo1`" against "it is `elo0`", in logistic Elo.
struct Sprt {
    enum class Decision : std::uint8_t { Open, AcceptsH0, AcceptsH1 };

    double elo0 = 0;
    double elo1 = 10;
    double alpha = 0.05;
    double beta = 0.05;

    /// `elo0=0,elo1=10,alpha=0.05,beta=0.05`, or some of them. Throws InputError.
    static Sprt parse(std::string_view text);

    double lower_bound() const;
    double upper_bound() const;

    /// Between the likeliest distributions that have each hypothesis's mean, as in Fishtest.
    double log_likelihood_ratio(const Pentanomial& results) const;
    Decision decide(const Pentanomial& results) const;
};

std::string_view name_of(Sprt::Decision decision);

}  // namespace fogbow
