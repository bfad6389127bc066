#include "fogbow/review/verdict.hpp"

#include <cmath>

namespace fogbow {

std::string_view name_of(Verdict verdict) {
    constexpr std::array<std::string_view, 7> names{"forced",  "good",    "inaccuracy", "mistake",
                                                    "blunder", "unlucky", "lucky"};
    return names[static_cast<std::size_t>(verdict)];
}

Verdict verdict_for(float loss, float true_loss, float surprise) {
    // The surprise keeps two things from being called luck: missing a chance that the fog hid, and
    // losing nothing where the true board was lost anyway.
    if (loss >= mistake_loss) {
        if (true_loss < inaccuracy_loss && surprise > 0) return Verdict::Lucky;
        return loss >= blunder_loss ? Verdict::Blunder : Verdict::Mistake;
    }
    if (true_loss >= loss + mistake_loss && surprise <= -mistake_loss) return Verdict::Unlucky;
    return loss >= inaccuracy_loss ? Verdict::Inaccuracy : Verdict::Good;
}

double accuracy_of(float loss) {
    return 100 * std::exp(-4 * static_cast<double>(loss));
}

std::string_view explain_cause(TruthHeld held) {
    constexpr std::array<std::string_view, 3> clauses{
        "the true board was not in the engine's belief",
        "the true board was in the engine's belief, but not among the boards that it searched",
        "the engine searched the true board, and decided wrongly"};
    return clauses[static_cast<std::size_t>(held)];
}

}  // namespace fogbow
