#include "cli/review_text.hpp"

#include "cli/terminal.hpp"
#include "fogbow/base/text.hpp"
#include "fogbow/chess/notation.hpp"
#include "fogbow/review/commentary.hpp"

namespace fogbow::cli {
namespace {

constexpr std::string_view indent = "        ";

std::string paragraph(std::string_view text) {
    constexpr std::size_t width = 79;
    std::string lines(indent);
    std::size_t line_start = 0;
    for (const std::string_view word : split_words(text)) {
        if (lines.size() - line_start + word.size() >= width) {
            line_start = lines.size() + 1;
            lines += fmt::format("\n{}", indent);
        }
        lines += fmt::format("{}{}", lines.ends_with(' ') ? "" : " ", word);
    }
    return lines + '\n';
}

std::string coloured(Verdict verdict) {
    constexpr std::array<int, all_verdicts.size()> codes{39, 39, 33, 91, 31, 36, 35};
    if (!has_colours()) return std::string(name_of(verdict));
    return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(verdict)], name_of(verdict));
}

std::string punishing_board(const MoveReview& move, const Punishment& punishment) {
    const View board(move.side(), all_squares, punishment.board.after(move.move()).pieces());
    const Bitboard reply = punishment.reply ? bit(punishment.reply->from()) | bit(punishment.reply->to()) : 0;
    const std::string drawing = draw_board(board, reply);
    std::string text;
    for (const std::string_view line : split_at(drawing, '\n')) {
        text += fmt::format("{}{}\n", line.empty() ? "" : indent, line);
    }
    return text;
}

}  // namespace

std::string heading_text(const GameReview& review) {
    const GameRecord& game = review.game;
    const bool has_players = !game.tags["White"].empty() || !game.tags["Black"].empty();
    return fmt::format(
        "{}: {}{}\n", game.name,
        has_players ? fmt::format("{} against {}, ", game.player(White), game.player(Black)) : "",
        outcome_text(game));
}

std::string moves_text(const GameReview& review) {
    if (review.moves.empty()) return "There are no moves to grade.\n";
    constexpr std::string_view row = "{:>7} {:<8} {:<8} {:>6} {:>5} {:>10} {:>10}  {}\n";
    std::string text =
        fmt::format(row, "", "Move", "Engine", "Value", "Loss", "True loss", "King risk", "Verdict");
    const Rules rules = review.game.rules;
    for (const MoveReview& move : review.moves) {
        const Judgement& judgement = move.judgement;
        const auto amount = [](float loss) { return loss < 0.005F ? "" : fmt::format("{:.2f}", loss); };
        text += fmt::format(
            row, move_number(move.before), to_san(move.before.position, move.move(), rules),
            judgement.played.mix > 0 ? "" : to_san(move.before.position, judgement.best.move, rules),
            fmt::format("{:+.2f}", judgement.played.value), amount(move.loss()), amount(move.true_loss()),
            judgement.king_risk.share > 0 ? percent(judgement.king_risk.share) : "", coloured(move.verdict));
        if (move.went_wrong() || move.verdict == Verdict::Lucky) text += paragraph(explain(move, rules));
        if (move.loss() >= blunder_loss && judgement.punishment) {
            text += punishing_board(move, *judgement.punishment);
        }
    }
    return text;
}

std::string summary_text(const GameReview& review) {
    std::string text;
    for (const Color side : colors) {
        if (review.accuracy(side)) text += side_summary(review, side) + '\n';
    }
    for (const MoveReview* const move : review.turning_points()) {
        text += fmt::format(
            "Turning point: {} {} ({}), from {:+.2f} to {:+.2f} on the true board\n",
            move_number(move->before), to_san(move->before.position, move->move(), review.game.rules),
            name_of(move->verdict), move->on_true_board.best_value, move->on_true_board.played_value);
    }
    return text;
}

}  // namespace fogbow::cli
