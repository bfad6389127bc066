#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "fogbow/records/game_record.hpp"

namespace fogbow {

// In a level position a pawn is worth about 0.15 and a knight 0.4.
inline constexpr float inaccuracy_loss = 0.08F;
inline constexpr float mistake_loss = 0.16F;
inline constexpr float blunder_loss = 0.32F;

enum class Verdict : std::uint8_t {
    Forced,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
    Unlucky,  ///< fair on what the player knew, but the true board punished it
    Lucky,    ///< a mistake or worse on what the player knew, but the true board let it pass
};

inline constexpr std::array all_verdicts{Verdict::Forced,  Verdict::Good,    Verdict::Inaccuracy,
                                         Verdict::Mistake, Verdict::Blunder, Verdict::Unlucky,
                                         Verdict::Lucky};

std::string_view name_of(Verdict verdict);

/// `surprise` is the move's value on the true board, less its value on the belief.
Verdict verdict_for(float loss, float true_loss, float surprise);

/// From 100 for no loss; 53 at the least mistake, and 28 at the least blunder.
double accuracy_of(float loss);

/// Why a move of the engine's failed, as a clause for people.
std::string_view explain_cause(TruthHeld held);

}  // namespace fogbow
