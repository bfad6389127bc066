#include "fogbow/review/commentary.hpp"

#include <algorithm>
#include <cmath>

#include "fogbow/base/text.hpp"
#include "fogbow/chess/fen.hpp"
#include "fogbow/chess/notation.hpp"
#include "fogbow/records/comment.hpp"

namespace fogbow {
namespace {

std::string_view side_name(Color side) {
    return side == White ? "White" : "Black";
}

std::string verdict_sentence(const MoveReview& move, Rules rules) {
    const std::string best = to_san(move.before.position, move.judgement.best.move, rules);
    const std::string known =
        rules == Rules::Fog ? fmt::format(" on what {} knew", side_name(move.side())) : "";
    const std::string cost = fmt::format("it gives up {:.2f}{}, against {}", move.loss(), known, best);
    switch (move.verdict) {
        case Verdict::Forced: return "The only move.";
        case Verdict::Inaccuracy: return fmt::format("An inaccuracy: {}.", cost);
        case Verdict::Mistake: return fmt::format("A mistake: {}.", cost);
        case Verdict::Blunder: return fmt::format("A blunder: {}.", cost);
        case Verdict::Lucky: return fmt::format("Lucky: {}, but the true board let it pass.", cost);
        case Verdict::Unlucky:
            return fmt::format("Unlucky: {}{}, but on the true board it gives up {:.2f}.",
                               move.loss() < inaccuracy_loss ? "a good move" : "only an inaccuracy", known,
                               move.true_loss());
        default: break;
    }
    if (move.move() == move.judgement.best.move) return "The engine's choice.";
    if (move.judgement.played.mix > 0) return "One of the engine's choices.";
    return fmt::format("A good move. The engine's choice is {}.", best);
}

std::string punishment_sentence(const MoveReview& move, const Punishment& punishment) {
    if (!punishment.reply) return "";
    const Position after = punishment.board.after(move.move());
    const std::string reply = to_san(after, *punishment.reply);
    if (punishment.likelihood > 0.9999) {
        return fmt::format(" The board was known, and the answer is {}.", reply);
    }
    return fmt::format(
        " It fails on boards that together were {} likely. The likeliest of them ({}) has the answer {}.",
        percent(punishment.share), percent(punishment.likelihood), reply);
}

/// PGN has no glyph for luck, so a lucky move gets the one that it deserved and an unlucky one gets none.
std::uint8_t glyph_for(const MoveReview& move) {
    constexpr std::uint8_t mistake = 2;
    constexpr std::uint8_t blunder = 4;
    constexpr std::uint8_t dubious = 6;
    if (move.loss() >= mistake_loss) return move.loss() >= blunder_loss ? blunder : mistake;
    return move.verdict == Verdict::Inaccuracy ? dubious : 0;
}

/// A comment that is nearly at the limit gives way, so that the game can be read again.
void append(std::string& comment, const std::string& text) {
    comment.resize(std::min(comment.size(), max_comment_bytes - text.size() - 8));
    add_text(comment, text);
}

}  // namespace

std::string move_number(const Setup& setup) {
    return fmt::format("{}{}", setup.fullmove_number, setup.position.side_to_move() == White ? "." : "...");
}

std::string percent(double share) {
    if (share <= 0 || share >= 0.001) {
        return fmt::format("{:.{}f}%", 100 * share,
                           (share > 0 && share < 0.095) || (share > 0.99 && share < 1) ? 1 : 0);
    }
    const double odds = 1 / std::max(share, 1e-12);
    const double unit = std::pow(10, std::floor(std::log10(odds)) - 1);
    return "1 in " + with_commas(static_cast<std::size_t>(std::llround(std::round(odds / unit) * unit)));
}

std::string outcome_text(const GameRecord& game) {
    const Ending ending = game.ending();
    const bool has_words = ending != Ending::None || game.result == Result::Unfinished;
    return has_words ? describe({game.result, ending}) : std::string(name_of(game.result));
}

std::string explain(const MoveReview& move, Rules rules) {
    std::string text = verdict_sentence(move, rules);
    const KingRisk& risk = move.judgement.king_risk;
    const bool loses_king = !move.before.position.after(move.move()).king_taken() &&
                            move.before.position.after(move.move()).can_take_king();
    if (risk.share > 0 && (loses_king || risk.chance >= 0.02)) {
        text +=
            fmt::format(" It leaves the king to be taken on {} of the possible boards ({} by likelihood).",
                        percent(risk.share), percent(risk.chance));
    }
    if (move.judgement.punishment) text += punishment_sentence(move, *move.judgement.punishment);
    if (move.cause) text += fmt::format(" The cause: {}.", explain_cause(*move.cause));
    return text;
}

std::string side_summary(const GameReview& review, Color side) {
    constexpr std::array<std::string_view, all_verdicts.size()> plurals{
        "forced", "good", "inaccuracies", "mistakes", "blunders", "unlucky", "lucky"};
    std::string text =
        fmt::format("{}: accuracy {:.1f}", side_name(side), review.accuracy(side).value_or(100));
    for (const Verdict verdict : all_verdicts) {
        const std::size_t count = review.count(side, verdict);
        if (count == 0) continue;
        text += fmt::format(", {} {}", count,
                            count == 1 ? name_of(verdict) : plurals[static_cast<std::size_t>(verdict)]);
    }
    return text + '.';
}

GameRecord annotated(const GameReview& review) {
    GameRecord game = review.game;
    if (game.tags["Annotator"].empty()) game.tags.set("Annotator", "Fogbow");
    for (const Color side : colors) {
        if (review.accuracy(side)) append(game.comment, side_summary(review, side));
    }
    const std::vector<const MoveReview*> turning_points = review.turning_points();
    for (const MoveReview& move : review.moves) {
        if (move.verdict == Verdict::Good || move.verdict == Verdict::Forced) continue;
        MoveNote& note = game.edit_note(move.ply - 1);
        if (const std::uint8_t glyph = glyph_for(move); glyph != 0) add_glyph(note, glyph);
        std::string text = explain(move, game.rules);
        if (move.judgement.punishment) {
            text += fmt::format(" That board: {}.", to_fen(move.judgement.punishment->board));
        }
        if (std::count(turning_points.begin(), turning_points.end(), &move) > 0) text += " A turning point.";
        append(note.comment, text);
    }
    return game;
}

}  // namespace fogbow
